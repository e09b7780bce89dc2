// A game with all its positions. A ply counts moves and passes; the page never rests on a forced pass.

import { type Game, type Move, PASS, type Path, type Position } from "./engine/protocol";

export class Timeline {
  /** `positions[ply]` comes before `game.moves[ply]`. */
  constructor(
    readonly game: Game,
    readonly positions: Position[],
  ) {}

  /** The first ply and the last. */
  get first(): number {
    return this.settle(0);
  }

  get last(): number {
    return this.game.moves.length;
  }

  /** The plies at which a disc was placed. */
  get placements(): number[] {
    return this.game.moves.flatMap((move, ply) => (move === PASS ? [] : [ply]));
  }

  /** The nearest ply in range, moved on past any pass. */
  settle(ply: number): number {
    let settled = Math.max(0, Math.min(ply, this.last));
    while (this.game.moves[settled] === PASS) settled++;
    return settled;
  }

  next(ply: number): number {
    return this.settle(ply + 1);
  }

  /** The ply of the last disc before this one, if there is one. */
  previous(ply: number): number | undefined {
    return this.placements.findLast((placed) => placed < ply);
  }

  /** As players number moves: from 1, without passes. */
  moveNumber(ply: number): number {
    return this.positions[0].empties - this.positions[ply].empties + 1;
  }

  pathTo(ply: number, ...more: Move[]): Path {
    return { start: this.game.start, moves: [...this.game.moves.slice(0, ply), ...more] };
  }
}
