// Stepping through a game, and trying variations of it.

import { type GameReviewer, lossOf, valueFor } from "../analysis/game";
import { byId, onPress, setEnabled, setText } from "../dom";
import type { Game, Move, Position } from "../engine/protocol";
import type { ReviewState } from "../session";
import type { Timeline } from "../timeline";
import { GraphView } from "../views/graph";
import { drawLines } from "../views/lines";
import { marksFor } from "../views/marks";
import { drawMistakes } from "../views/mistakes";
import { drawMoves } from "../views/moves";
import { amount, ending, lead, occasion, SIDE_NAME } from "../words";
import { type Context, lastMove, type Mode, recentEvents, type Scene } from "./mode";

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
    onPress("last", () => this.seek(this.game.last));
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

  private go(ply: number, variation?: ReviewState["variation"]): void {
    Object.assign(this.state, { ply, variation });
    this.context.changed();
  }

  /** Moves that follow the game step along it; the first that does not begins a variation. */
  private playOn(timeline: Timeline, ply: number, moves: Move[]): void {
    const { game } = this.context.rules.timeline(timeline.pathTo(ply, ...moves));
    const from = game.moves.findIndex((move, index) => move !== this.game.game.moves[index]);
    this.go(game.moves.length, from < 0 ? undefined : { from, game });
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

  shown(): { game: Game; ply: number } {
    const { black, white } = this.game.game;
    return { game: { black, white, ...this.line.game }, ply: this.ply };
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
    drawMoves(rules, game, variation?.from ?? ply, (at) => reviewer.judgement(game, at)?.severity);

    const marks = marksFor(overlay, position, findings);
    const board = { legal: position.legal, marks, last: lastMove(line, ply), played: line.game.moves[ply] };
    return { position, names: game.game, board, headline: this.headline(), detail: this.detail(), overlay };
  }

  private headline(): string {
    const { position } = this;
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
    if (variation) {
      const moves = line.game.moves.slice(variation.from, ply).map((move) => rules.squareName(move));
      return `Variation from move ${line.moveNumber(variation.from)}: ${moves.join(" ")}`;
    }
    const previous = line.previous(ply);
    if (previous === undefined) return `The start. ${recentEvents(rules, line, ply)}`;
    const judgement = this.reviewer.judgement(line, previous);
    const remark =
      judgement?.severity &&
      `, which loses ${amount(lossOf(judgement), judgement.exact)}; ${rules.squareName(judgement.best.move)} was better`;
    return `Move ${line.moveNumber(previous)}: ${recentEvents(rules, line, ply, remark)}`;
  }

  private drawControls(): void {
    const { game, line, ply, position, reviewer } = this;
    const { analyser, session } = this.context;
    const { variation } = this.state;
    setEnabled("first", ply > line.first);
    setEnabled("back", ply > line.first);
    setEnabled("next", ply < line.last);
    setEnabled("last", ply < line.last || variation !== undefined);
    byId("return").hidden = !variation;

    const progress = reviewer.progress(game);
    setText("review-title", occasion(game.game) || "The game in discs");
    setText("review-progress", progress < 1 ? `${Math.floor(100 * progress)}% reviewed` : "");
    setText("review-pause", reviewer.running ? "Stop" : "Go on");
    byId("review-pause").hidden = progress === 1;
    byId("review-mine").hidden = !this.state.game || session.play.game.moves.length === 0;
    setEnabled("play-here", !position.over);

    setText("deeper", analyser.running ? "Stop" : "Look deeper");
    byId("deeper").hidden = position.over || analyser.of(position).analysis?.exact === true;
  }
}
