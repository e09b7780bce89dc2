// A game with all its positions. A ply counts moves and passes; the page never rests on a forced pass.

import { type Game, type Move, PASS, type Path, type Position } from "./protocol";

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

  isGiven(ply: number): boolean {
    return ply < (this.game.given ?? 0);
  }

  /** The latest name that the opening has had by this ply. */
  openingAt(ply: number): string | undefined {
    return this.positions.slice(0, ply + 1).findLast(({ name }) => name)?.name;
  }

  pathTo(ply: number, ...more: Move[]): Path {
    return { start: this.game.start, moves: [...this.game.moves.slice(0, ply), ...more] };
  }
}

/** Whether `longer` has the start and all the moves of `path`, and perhaps more. */
export function goesOnFrom(longer: Path, path: Path): boolean {
  const startOf = ({ start }: Path): string => `${start?.cells} ${start?.side}`;
  return startOf(longer) === startOf(path) && path.moves.every((move, ply) => move === longer.moves[ply]);
}
