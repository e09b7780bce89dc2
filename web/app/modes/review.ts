// Stepping through a game, and trying variations of it.

import { type GameReviewer, lossOf, valueFor } from "../analysis/game";
import type { Game, Move, Position } from "../engine/protocol";
import { goesOnFrom, type Timeline } from "../engine/timeline";
import type { ReviewState, Variation } from "../state/session";
import { byId, onPress, setEnabled, setText } from "../views/dom";
import { GraphView } from "../views/graph";
import { drawLines } from "../views/lines";
import { marksFor } from "../views/marks";
import { drawMistakes } from "../views/mistakes";
import { drawMoves } from "../views/moves";
import { drawVariations, variationText } from "../views/variations";
import { amount, ending, lead, occasion, recordedResult, SIDE_NAME } from "../views/words";
import { type Context, lastMove, type Mode, passer, recentEvents, type Scene, type Shown } from "./mode";

export class ReviewMode implements Mode {
  private readonly graph = new GraphView((ply) => this.seek(ply));
  /** The game in play as it stood when the review began. */
  private followed?: Game;

  constructor(
    private readonly context: Context,
    private readonly reviewer: GameReviewer,
    private readonly gameInPlay: () => Game,
  ) {
    const { analyser } = context;
    onPress("first", () => this.seek(0));
    onPress("back", () => this.step(-1));
    onPress("next", () => this.step(1));
    onPress("last", () => this.toEnd());
    onPress("variations", ({ index }) => {
      const variation = this.variations[Number(index)];
      this.go(variation.game.moves.length, variation);
    });
    byId("given").addEventListener("change", () => {
      const { game } = this.game;
      this.state.game = { ...game, given: game.given ? 0 : context.rules.about.size };
      context.changed();
    });
    onPress("drill-mistakes", () => context.drill(this.problems));
    onPress("return", () => this.leaveVariation());
    onPress("review-mine", () => context.review());
    onPress("play-here", () => {
      if (context.session.play.human !== "both") context.session.play.human = this.position.side;
      context.play(this.line.pathTo(this.ply));
    });
    onPress("review-pause", () => {
      if (reviewer.running) reviewer.stop();
      else reviewer.rest();
      context.changed();
    });
    onPress("deeper", () => {
      if (analyser.running) analyser.stop();
      else analyser.deepen(this.position);
      context.changed();
    });
    const movesOf = (line: string): Move[] => line.split(" ").map(Number);
    onPress("lines", ({ line = "" }) => this.playOn(this.line, this.ply, movesOf(line)));
    onPress("mistakes", ({ ply, line }) => {
      if (line) this.playOn(this.game, Number(ply), movesOf(line));
      else this.seek(Number(ply));
      byId("board").scrollIntoView({ block: "nearest", behavior: "smooth" });
    });
  }

  private get state(): ReviewState {
    return this.context.session.review;
  }

  private get game(): Timeline {
    this.followed ??= this.gameInPlay();
    return this.context.rules.timeline(this.state.game ?? this.followed);
  }

  /** The variation if there is one, and otherwise the game. */
  private get line(): Timeline {
    return this.state.variation ? this.context.rules.timeline(this.state.variation.game) : this.game;
  }

  private get ply(): number {
    return this.line.settle(this.state.ply);
  }

  private get position(): Position {
    return this.line.positions[this.ply];
  }

  /** With the one on the board, in the order of the game. The game in play may since have gone another way. */
  private get variations(): Variation[] {
    const { tried = [], variation } = this.state;
    const { game } = this;
    const branchesOff = ({ from, game: line }: Variation): boolean =>
      from <= game.last && goesOnFrom(line, game.pathTo(from)) && line.moves[from] !== game.game.moves[from];
    const others = tried.filter(
      (other) => branchesOff(other) && !(variation && goesOnFrom(variation.game, other.game)),
    );
    return [...others, ...(variation ? [variation] : [])].sort((a, b) => a.from - b.from);
  }

  /** The positions of the mistakes and blunders. */
  private get problems(): Game[] {
    const { game } = this;
    return game.placements.flatMap((ply) => {
      const verdict = this.reviewer.verdict(game, ply);
      if (!verdict?.severity || verdict.severity === "inaccuracy") return [];
      const scores = [verdict.best, verdict.played].map(({ move, discs }) => ({ move, discs }));
      return [{ ...game.pathTo(ply), scores: verdict.exact ? scores : undefined }];
    });
  }

  /** The variation that this leaves is kept. */
  private go(ply: number, variation?: Variation): void {
    Object.assign(this.state, { tried: this.variations, ply, variation });
    this.context.changed();
  }

  /** Moves that follow the game step along it; the first that does not begins a variation. */
  private playOn(timeline: Timeline, ply: number, moves: Move[]): void {
    const { game } = this.context.rules.timeline(timeline.pathTo(ply, ...moves));
    const from = game.moves.findIndex((move, index) => move !== this.game.game.moves[index]);
    const known = this.variations.find((variation) => goesOnFrom(variation.game, game));
    this.go(game.moves.length, from < 0 ? undefined : (known ?? { from, game }));
  }

  /** Of the variation, if one is on the board. */
  toEnd(): void {
    this.go(this.line.last, this.state.variation);
  }

  leaveVariation(): void {
    if (this.state.variation) this.go(this.state.variation.from);
  }

  chooseSquare(square: Move): void {
    if (square === this.line.game.moves[this.ply]) this.step(1);
    else if (this.position.legal.includes(square)) this.playOn(this.line, this.ply, [square]);
  }

  step(direction: 1 | -1): void {
    const { variation } = this.state;
    const ply = direction > 0 ? this.line.next(this.ply) : (this.line.previous(this.ply) ?? 0);
    this.go(ply, variation && ply > variation.from ? variation : undefined);
  }

  seek(ply: number): void {
    this.go(this.game.settle(ply));
  }

  shown(): Shown {
    const { variations } = this;
    return {
      game: this.game.game,
      path: this.line.pathTo(this.ply),
      variations,
      variation: this.state.variation,
    };
  }

  work(): void {
    this.reviewer.review(this.game);
    this.context.analyser.look(this.line.pathTo(this.ply), this.position, true);
  }

  rest(): void {
    this.reviewer.rest();
    this.followed = undefined;
  }

  draw(): Scene {
    const { rules, analyser } = this.context;
    const { game, line, ply, position, reviewer } = this;
    const { variation, overlay } = this.state;
    const findings = analyser.of(position);
    this.drawControls();
    this.graph.draw(game, reviewer, variation?.from ?? ply);
    drawLines(rules, ply, position, findings.analysis);
    drawMistakes(rules, game, reviewer, variation?.from ?? ply);
    drawMoves(rules, game, variation?.from ?? ply, (at) => reviewer.verdict(game, at)?.severity);
    drawVariations(rules, this.variations, variation);

    const marks = marksFor(overlay, position, findings);
    const board = { legal: position.legal, marks, last: lastMove(line, ply), played: line.game.moves[ply] };
    const story = { opening: line.openingAt(ply), passed: passer(line, ply) };
    return {
      position,
      names: game.game,
      board,
      headline: this.headline(),
      detail: this.detail(),
      overlay,
      ...story,
    };
  }

  private headline(): string {
    const { position } = this;
    const { game, last } = this.line;
    if (this.ply === last && game.verdict !== undefined) return recordedResult(game, position.cells.length);
    if (position.over) return ending(position);
    const { analysis } = this.context.analyser.of(position);
    const value = analysis
      ? valueFor(position.side, analysis.lines[0].discs, analysis.exact)
      : this.reviewer.value(this.line, this.ply);
    return value ? lead(value.margin, value.exact) : `${SIDE_NAME[position.side]} to move`;
  }

  private detail(): string {
    const { rules } = this.context;
    const { line, ply } = this;
    const { variation } = this.state;
    if (variation) return `Variation ${variationText(rules, variation, ply)}`;
    const previous = line.previous(ply);
    if (previous === undefined) return `The start. ${recentEvents(rules, line, ply)}`;
    const judgement = this.reviewer.verdict(line, previous);
    const fault =
      judgement?.severity &&
      `, which loses ${amount(lossOf(judgement), judgement.exact)}; ${rules.squareName(judgement.best.move)} was better`;
    const remark = line.isGiven(previous) ? ", which was given" : fault;
    return `Move ${line.moveNumber(previous)}: ${recentEvents(rules, line, ply, remark)}`;
  }

  private drawControls(): void {
    const { game, line, ply, position, reviewer } = this;
    const { analyser, session } = this.context;
    const { variation } = this.state;
    setEnabled("first", ply > line.first);
    setEnabled("back", ply > line.first);
    setEnabled("next", ply < line.last);
    setEnabled("last", ply < line.last);
    byId("return").hidden = !variation;

    const progress = reviewer.progress(game);
    setText("review-title", occasion(game.game) || "The game in discs");
    setText("review-progress", progress < 1 ? `${Math.floor(100 * progress)}% reviewed` : "");
    setText("review-pause", reviewer.running ? "Stop" : "Go on");
    byId("review-pause").hidden = progress === 1;
    byId("review-mine").hidden = !this.state.game || session.play.game.moves.length === 0;
    setText("review-result", recordedResult(game.game, position.cells.length));
    const { size } = this.context.rules.about;
    byId("given-choice").hidden = !this.state.game || game.game.start !== undefined || game.last < size;
    byId<HTMLInputElement>("given").checked = game.isGiven(0);
    setText("given-label", `The first ${game.game.given || size} moves were given, as in XOT`);
    byId("drill-mistakes").hidden = this.problems.length === 0;
    setEnabled("play-here", !position.over);

    setText("deeper", analyser.running ? "Stop" : "Look deeper");
    byId("deeper").hidden = position.over || analyser.of(position).analysis?.exact === true;
  }
}
