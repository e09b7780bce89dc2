// A game against the engine, or between two people.

import { byId, onChoice, onPress, setChoice, setEnabled, setText } from "../dom";
import type { Game, Move, Position, Side } from "../engine/protocol";
import { type PlayState, randomSeed } from "../session";
import type { Timeline } from "../timeline";
import { marksFor } from "../views/marks";
import { drawMoves } from "../views/moves";
import { showFailure, showNotice } from "../views/toast";
import { ending, other, SIDE_NAME, signed, winner } from "../words";
import { type Context, lastMove, type Mode, recentEvents, type Scene } from "./mode";
import type { Opponent } from "./opponent";

export class PlayMode implements Mode {
  private readonly levelInput = byId<HTMLInputElement>("level");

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
      opponent.rest();
      opponent.opening().then((moves) => this.begin({ moves }), showFailure);
    });
    onPress("set-up", () => context.setUp(this.position));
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

  private get position(): Position {
    return this.timeline.positions[this.ply];
  }

  private get enginesTurn(): boolean {
    return !this.waitsAt(this.ply);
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

  private update(change: Partial<PlayState>): void {
    this.opponent.rest();
    Object.assign(this.state, change);
    this.context.changed();
  }

  /** The game that this replaces can be had back for a while. */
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

  shown(): { game: Game; ply: number } {
    return { game: { ...this.timeline.pathTo(this.ply), ...this.names }, ply: this.ply };
  }

  work(): void {
    const { analyser } = this.context;
    const { level, seed, overlay } = this.state;
    const path = this.timeline.pathTo(this.ply);
    if (this.enginesTurn)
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
    } else if (!enginesTurn && this.opponent.busy) {
      detail = "Looking for a hint…";
    } else if (enginesTurn && ply === 0) {
      detail = "";
    }
    const board = { legal: enginesTurn ? [] : position.legal, marks, last: lastMove(timeline, ply) };
    return { position, names: this.names, board, headline: this.headline(), detail, overlay };
  }

  private headline(): string {
    const { position } = this;
    const { human } = this.state;
    if (human === "both") return position.over ? ending(position) : `${SIDE_NAME[position.side]} to move`;
    if (position.over) return ending(position, winner(position) === human ? "You win" : "Outflank wins");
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
    setEnabled("advance", !this.enginesTurn || this.opponent.hastyMove !== undefined);
    setText("advance-label", over ? "Review it" : this.enginesTurn ? "Move now" : "Hint");
    byId("advance").className = over ? "primary" : this.enginesTurn ? "" : "hint";
  }
}
