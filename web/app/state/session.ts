// Everything that the user has done or chosen, as plain data.

import type { Board, Game, Move, Side } from "../engine/protocol";

export type ModeName = "play" | "review" | "setup" | "drill";
export type Overlay = "moves" | "values" | "policy" | "ownership";

export interface PlayState {
  /** Moves after `ply` are those that were undone. */
  game: Game;
  ply: number;
  /** The plies of a given opening, which cannot be undone. */
  opening: number;
  human: Side | "both";
  level: number;
  seed: number;
  overlay: Overlay;
}

/** It leaves the game at `from`; its own `game` has all the moves from the start. */
export interface Variation {
  from: number;
  game: Game;
}

export interface ReviewState {
  /** Absent while the review follows the game in play. */
  game?: Game;
  /** While there is a variation, `ply` is in that. */
  ply: number;
  /** The one on the board. */
  variation?: Variation;
  /** Those that were tried and left. */
  tried?: Variation[];
  overlay: Overlay;
}

export interface SetupState {
  board: Board;
  /** What a click puts on a square. */
  brush: string;
  /** It has been changed, and neither played from nor analysed since. */
  unfinished?: boolean;
}

export interface DrillState {
  /** Each is the position at the end of its moves. */
  problems: Game[];
  index: number;
  /** The move that was tried here. */
  answer?: Move;
  /** By index: whether the answer was the best move. */
  found: Record<number, boolean>;
}

export interface Session {
  /** The PageData.id of the page that this was saved by. */
  page: string;
  mode: ModeName;
  play: PlayState;
  review: ReviewState;
  setup?: SetupState;
  drill?: DrillState;
  /** A value of CSS's color-scheme. */
  theme: string;
}

/** What ../../page.cpp writes into the page. */
export interface PageData {
  /** It changes when a saved session no longer applies: with the game, or with each start that is asked for. */
  id: string;
  /** The config's game section. */
  game: Record<string, string>;
  play: { game: Game; human: Side; level: number; seed?: number };
  /** Games to open the review on. */
  review: Game[];
  /** Or problems to open on. */
  drill: Game[];
  /** The service worker's file, if one was written beside the page. */
  offline?: string;
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

export function firstSession({ id, play, review, drill }: PageData): Session {
  const ply = play.game.moves.length;
  return {
    page: id,
    mode: review.length > 0 ? "review" : drill.length > 0 ? "drill" : "play",
    play: { seed: randomSeed(), ...play, ply, opening: ply, overlay: "moves" },
    review: { game: review[0], ply: 0, overlay: "values" },
    drill: drill.length > 0 ? { problems: drill, index: 0, found: {} } : undefined,
    theme: "light dark",
  };
}
