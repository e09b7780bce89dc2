// Setting up a position by hand.

import type { Board, Game, Move, Side } from "../engine/protocol";
import type { SetupState } from "../state/session";
import { onChoice, onPress, setChoice, setEnabled } from "../views/dom";
import { other, SIDE_NAME } from "../views/words";
import type { Context, Mode, Scene, Shown } from "./mode";

export class SetupMode implements Mode {
  constructor(
    private readonly context: Context,
    positionInPlay: () => Board,
  ) {
    onChoice("brush", (brush) => {
      this.state.brush = brush;
      context.changed();
    });
    onChoice<Side>("setup-side", (side) => this.update({ side }));
    onPress("setup-start", () => {
      const { cells, side } = context.rules.timeline({ moves: [] }).positions[0];
      this.update({ cells, side });
    });
    onPress("setup-clear", () => this.update({ cells: "-".repeat(this.state.board.cells.length) }));
    onPress("setup-copy", () => this.update(positionInPlay()));
    onPress("setup-play", () => context.play(this.finish()));
    onPress("setup-review", () => context.review(this.finish()));
    onPress("setup-cancel", () => {
      context.session.mode = "play";
      context.changed();
    });
  }

  private get state(): SetupState {
    return this.context.session.setup as SetupState;
  }

  update(change: Partial<Board>): void {
    const { cells, side } = { ...this.state.board, ...change };
    Object.assign(this.state, { board: { cells, side }, unfinished: true });
    this.context.changed();
  }

  private finish(): Game {
    this.state.unfinished = false;
    return this.shown().game;
  }

  /** A second click takes the disc away again. */
  chooseSquare(square: Move): void {
    const { board, brush } = this.state;
    this.update({
      cells: [...board.cells].with(square, board.cells[square] === brush ? "-" : brush).join(""),
    });
  }

  shown(): Shown {
    const game = { start: this.state.board, moves: [] };
    return { game, path: game };
  }

  work(): void {
    this.context.analyser.rest();
  }

  rest(): void {}

  draw(): Scene {
    const { board, brush } = this.state;
    const position = this.context.rules.timeline(this.shown().game).positions[0];
    setChoice("brush", brush);
    setChoice("setup-side", board.side);
    setEnabled("setup-play", !position.over);
    setEnabled("setup-review", !position.over);

    let detail = "Choose squares to place discs or take them away, or paste a position.";
    if (position.over) detail = "Neither side has a move here.";
    else if (position.legal.length === 0) {
      detail = `${SIDE_NAME[board.side]} has no move, so ${SIDE_NAME[other(board.side)]} will begin.`;
    }
    return {
      position: { ...position, over: false },
      names: {},
      board: { legal: [], marks: new Map(), editing: true },
      headline: "Set up a position",
      detail,
    };
  }
}
