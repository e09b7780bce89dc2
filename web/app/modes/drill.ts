// Problems, such as one's own mistakes: find the best move, or play the position out.

import { solvedEmpties } from "../analysis/effort";
import { lossOf } from "../analysis/game";
import { Task } from "../analysis/task";
import type { BackgroundEngine } from "../engine/background";
import type { Game, Judgement, Line, Move, Position } from "../engine/protocol";
import type { Timeline } from "../engine/timeline";
import type { DrillState } from "../state/session";
import type { Mark } from "../views/board";
import { onPress, setEnabled, setText } from "../views/dom";
import { amount, SIDE_NAME, signed } from "../views/words";
import { type Context, lastMove, type Mode, type Scene, type Shown } from "./mode";

/** As in the terminal, an estimate that is this close to the best counts as found. */
const TOLERANCE_DISCS = 1;

/** By the problem's own scores, if it has one for the move. */
function scored({ scores = [] }: Game, answer: Move): Judgement | undefined {
  const lines = scores
    .map((score): Line => ({ ...score, continuation: [] }))
    .sort((a, b) => b.discs - a.discs);
  const played = lines.find(({ move }) => move === answer);
  return played && { best: lines[0], played, exact: true };
}

export class DrillMode implements Mode {
  private readonly task: Task;
  /** Of the answer, once it is known. */
  private judgement?: Judgement;

  constructor(
    private readonly context: Context,
    private readonly engine: BackgroundEngine,
  ) {
    this.task = new Task(() => context.redraw());
    onPress("drill-back", () => this.step(-1));
    onPress("drill-next", () => this.step(1));
    onPress("drill-play", () => {
      context.session.play.human = this.position.side;
      context.play(this.shown().path);
    });
  }

  private get state(): DrillState {
    return this.context.session.drill as DrillState;
  }

  private get timeline(): Timeline {
    return this.context.rules.timeline(this.state.problems[this.state.index]);
  }

  private get position(): Position {
    return this.timeline.positions[this.timeline.last];
  }

  private update(index: number, answer?: Move): void {
    this.rest();
    Object.assign(this.state, { index, answer });
    this.context.changed();
  }

  /** Only the first answer counts, and others may be tried. */
  chooseSquare(square: Move): void {
    if (this.position.legal.includes(square)) this.update(this.state.index, square);
  }

  step(direction: 1 | -1): void {
    const index = this.state.index + direction;
    if (index in this.state.problems) this.update(index);
  }

  shown(): Shown {
    const path = this.timeline.pathTo(this.timeline.last);
    return { game: path, path };
  }

  work(): void {
    const { state } = this;
    const { index, answer: played } = state;
    this.context.analyser.rest();
    if (played === undefined) return;
    this.task.ensure(`${index} ${played}`, async (signal) => {
      const request = { path: this.shown().path, played, exact: solvedEmpties(this.position.cells.length) };
      this.judgement = await (scored(this.timeline.game, played) ??
        this.engine.ask("review", request, { signal }));
      state.found[index] ??= lossOf(this.judgement) < TOLERANCE_DISCS;
      this.context.changed();
    });
  }

  rest(): void {
    this.task.reset();
    this.judgement = undefined;
  }

  draw(): Scene {
    const { problems, index, found, answer } = this.state;
    const { position, timeline, judgement } = this;
    const results = Object.values(found);
    setText("drill-title", `Position ${index + 1} of ${problems.length}`);
    setText(
      "drill-score",
      results.length > 0 ? `${results.filter(Boolean).length} of ${results.length} found` : "",
    );
    setEnabled("drill-back", index > 0);
    setEnabled("drill-next", index + 1 < problems.length);

    const marks = new Map<Move, Mark>(position.legal.map((move) => [move, { kind: "open" }]));
    for (const line of judgement ? [judgement.played, judgement.best] : []) {
      const text = signed(line.discs, judgement?.exact === true);
      marks.set(line.move, {
        kind: line === judgement?.best ? "best" : "value",
        text,
        spoken: `${text} discs`,
      });
    }
    const board = { legal: position.legal, marks, last: lastMove(timeline, timeline.last), played: answer };
    return { position, names: {}, board, ...this.words() };
  }

  private words(): { headline: string; detail: string } {
    const { judgement } = this;
    if (!judgement) {
      const detail =
        this.state.answer === undefined ? "Choose one of the marked squares." : "Checking your move…";
      return { headline: `Find the best move for ${SIDE_NAME[this.position.side]}`, detail };
    }
    const { best, played, exact } = judgement;
    const name = (move: Move): string => this.context.rules.squareName(move);
    const worth = ({ discs }: Line): string => `worth ${signed(discs, exact)} discs`;
    const loss = lossOf(judgement);
    if (loss < TOLERANCE_DISCS)
      return { headline: "Right", detail: `${name(played.move)} is ${worth(played)}.` };
    return {
      headline: `${name(played.move)} loses ${amount(loss, exact)} discs`,
      detail: `The best is ${name(best.move)}, ${worth(best)}.`,
    };
  }
}
