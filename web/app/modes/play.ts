// A game against the engine, or between two people.

import type { Game, Move, Position, Side } from "../engine/protocol";
import type { Timeline } from "../engine/timeline";
import { type PlayState, randomSeed } from "../state/session";
import { byId, onChoice, onPress, setChoice, setEnabled, setText } from "../views/dom";
import { marksFor } from "../views/marks";
import { drawMoves } from "../views/moves";
import { showNotice } from "../views/toast";
import { ending, other, SIDE_NAME, signed, winner } from "../views/words";
import { type Context, lastMove, type Mode, passer, recentEvents, type Scene, type Shown } from "./mode";
import type { Opponent } from "./opponent";

export class PlayMode implements Mode {
  private readonly levelInput = byId<HTMLInputElement>("level");
  /** The engine has been told to move, although that replaces later moves. */
  private mayReplace = false;

  constructor(
    private readonly context: Context,
    private readonly opponent: Opponent,
  ) {
    this.levelInput.max = String(context.rules.about.levels.length);
    this.levelInput.addEventListener("input", () => this.update({ level: this.levelInput.valueAsNumber }));
    onChoice<PlayState["human"]>("human", (human) => this.update({ human }));
    onPress("undo", () => this.step(-1));
    onPress("redo", () => this.step(1));
    onPress("advance", () => this.advance());
    onPress("new-game", () => this.begin({ moves: [] }));
    onPress("random-opening", () => {
      opponent.deal((moves) => this.begin({ moves }));
      context.redraw();
    });
    onPress("set-up", () => context.setUp());
  }

  private get state(): PlayState {
    return this.context.session.play;
  }

  private get timeline(): Timeline {
    return this.context.rules.timeline(this.state.game);
  }

  private get ply(): number {
    return this.timeline.settle(this.state.ply);
  }

  get position(): Position {
    return this.timeline.positions[this.ply];
  }

  private get enginesTurn(): boolean {
    return !this.waitsAt(this.ply);
  }

  /** The engine waits to be asked, because its move would take the place of those that were undone. */
  private get isHeld(): boolean {
    return this.enginesTurn && this.ply < this.timeline.last && !this.mayReplace;
  }

  /** Whether the game would stay at this ply, because the move is a person's or there is none. */
  private waitsAt(ply: number): boolean {
    const { over, side } = this.timeline.positions[ply];
    return over || this.state.human === "both" || this.state.human === side;
  }

  /** The plies that undo and redo go to. */
  private get stops(): number[] {
    const { placements, last } = this.timeline;
    return [...placements.filter((ply) => ply >= this.state.opening && this.waitsAt(ply)), last];
  }

  private stop(direction: 1 | -1): number | undefined {
    return direction > 0
      ? this.stops.find((ply) => ply > this.ply)
      : this.stops.findLast((ply) => ply < this.ply);
  }

  private get names(): Partial<Record<Side, string>> {
    const { human, level } = this.state;
    return human === "both" ? {} : { [human]: "You", [other(human)]: `Outflank ${level}` };
  }

  update(change: Partial<PlayState>): void {
    this.opponent.rest();
    this.mayReplace = false;
    Object.assign(this.state, change);
    this.context.changed();
  }

  /** The game that this replaces is among the kept ones, and for a while one click away. */
  begin({ start, moves }: Game): void {
    const { game, ply, opening, human, seed } = this.state;
    if (game.moves.length > opening) {
      const act = (): void => this.update({ game, ply, opening, human, seed });
      showNotice("A new game has begun.", { label: "Go back to the last one", act });
    }
    this.update({ game: { start, moves }, ply: moves.length, opening: moves.length, seed: randomSeed() });
  }

  private place(move: Move): void {
    const { game } = this.context.rules.timeline(this.timeline.pathTo(this.ply, move));
    this.update({ game, ply: game.moves.length });
  }

  /** The third button, which is whatever helps now. */
  private advance(): void {
    const { hastyMove } = this.opponent;
    if (this.position.over) {
      this.context.review();
    } else if (!this.enginesTurn) {
      this.opponent.advise(this.timeline.pathTo(this.ply), this.position);
      this.context.changed();
    } else if (this.isHeld) {
      this.mayReplace = true;
      this.context.changed();
    } else if (hastyMove !== undefined) {
      this.place(hastyMove);
    }
  }

  chooseSquare(square: Move): void {
    if (!this.enginesTurn && this.position.legal.includes(square)) this.place(square);
  }

  step(direction: 1 | -1): void {
    const ply = this.stop(direction);
    if (ply !== undefined) this.update({ ply });
  }

  seek(wanted: number): void {
    this.update({ ply: this.stops.find((ply) => ply >= wanted) ?? this.timeline.last });
  }

  shown(): Shown {
    const path = this.timeline.pathTo(this.ply);
    return { game: { ...path, ...this.names, given: this.state.opening }, path };
  }

  work(): void {
    const { analyser } = this.context;
    const { level, seed, overlay } = this.state;
    const path = this.timeline.pathTo(this.ply);
    if (this.enginesTurn && !this.isHeld)
      this.opponent.move({ path, position: this.position, level, seed }, (move) => this.place(move));
    if (this.enginesTurn || overlay === "moves") analyser.rest();
    else analyser.look(path, this.position, overlay === "values");
  }

  rest(): void {
    this.opponent.rest();
  }

  draw(): Scene {
    const { rules, analyser } = this.context;
    const { timeline, ply, position, enginesTurn } = this;
    const { overlay } = this.state;
    this.drawControls();
    drawMoves(rules, timeline, ply);

    const marks = enginesTurn ? new Map() : marksFor(overlay, position, analyser.of(position));
    let detail = recentEvents(rules, timeline, ply) || "Choose one of the marked squares.";
    const hint = this.opponent.hintFor(position);
    if (hint) {
      const { move, discs } = hint.lines[0];
      const text = signed(discs, hint.exact);
      marks.set(move, { kind: "best", text, spoken: "the hint" });
      detail = `Hint: ${rules.squareName(move)}, worth ${text} discs.`;
    } else if (!enginesTurn && this.opponent.errand) {
      detail = this.opponent.errand;
    } else if (this.isHeld) {
      detail = "Redo goes on with the game. A new move replaces the later ones.";
    } else if (enginesTurn && ply === 0) {
      detail = "";
    }
    const board = { legal: enginesTurn ? [] : position.legal, marks, last: lastMove(timeline, ply) };
    const story = { opening: timeline.openingAt(ply), passed: passer(timeline, ply) };
    return { position, names: this.names, board, headline: this.headline(), detail, overlay, ...story };
  }

  private headline(): string {
    const { position } = this;
    const { human } = this.state;
    if (human === "both") return position.over ? ending(position) : `${SIDE_NAME[position.side]} to move`;
    if (position.over) return ending(position, winner(position) === human ? "You win" : "Outflank wins");
    if (this.isHeld) return "Outflank is waiting";
    return this.enginesTurn ? "Outflank is thinking…" : "Your move";
  }

  private drawControls(): void {
    const { human, level } = this.state;
    const { name, description } = this.context.rules.about.levels[level - 1];
    setChoice("human", human);
    byId("level-choice").hidden = human === "both";
    this.levelInput.value = String(level);
    this.levelInput.setAttribute("aria-valuetext", `${level}, ${name}`);
    setText("level-name", `${level} · ${name}`);
    setText("level-note", description);

    const { over } = this.position;
    setEnabled("undo", this.stop(-1) !== undefined);
    setEnabled("redo", this.stop(1) !== undefined);
    setEnabled("advance", !this.enginesTurn || this.isHeld || this.opponent.hastyMove !== undefined);
    setText("advance-label", over ? "Review it" : this.enginesTurn ? "Move now" : "Hint");
    byId("advance").className = over ? "primary" : this.enginesTurn ? "" : "hint";
  }
}
