// How hard the engine looks, in nodes, so that a phone and a desktop agree.

export const TO_THE_END = 0;

export const HINT_NODES = 1_000_000;

/** The position on the board is searched again and again. The early rounds are over before a key repeats. */
export const POSITION_ROUNDS = [20_000, 200_000, 2_000_000, 20_000_000];

/** For each move of a game, in the first sketch of its graph. The final review has the terminal's budget. */
export const SKETCH_NODES = 10_000;

/** From here that budget is far larger: engine/review.h. */
export const LONG_REVIEW_EMPTIES = 24;

/** Positions with this many empty squares are solved. Boards past 8x8 need wider, slower bitboards. */
export function solvedEmpties(squares: number): number {
  return squares <= 64 ? 18 : 12;
}
