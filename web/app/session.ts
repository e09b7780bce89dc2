// Everything that the user has done or chosen, as plain data.

import type { Board, Game, Side } from "./engine/protocol";

export type ModeName = "play" | "review" | "setup";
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

export interface ReviewState {
  /** Absent while the review follows the game in play. */
  game?: Game;
  /** While there is a variation, `ply` is in that. */
  ply: number;
  /** It leaves the game at `from`; its own `game` has all the moves from the start. */
  variation?: { from: number; game: Game };
  overlay: Overlay;
}

export interface SetupState {
  board: Board;
  /** What a click puts on a square. */
  brush: string;
}

export interface Session {
  /** The PageData.id of the page that this was saved by. */
  page: string;
  mode: ModeName;
  play: PlayState;
  review: ReviewState;
  setup?: SetupState;
  /** A value of CSS's color-scheme. */
  theme: string;
}

/** What ../page.cpp writes into the page. */
export interface PageData {
  /** It changes when a saved session no longer applies: with the game, or with each start that is asked for. */
  id: string;
  /** The config's game section. */
  game: Record<string, string>;
  play: { game: Game; human: Side; level: number; seed?: number };
  /** Games to open the review on. */
  review: Game[];
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

export function firstSession({ id, play, review }: PageData): Session {
  const ply = play.game.moves.length;
  return {
    page: id,
    mode: review.length > 0 ? "review" : "play",
    play: { seed: randomSeed(), ...play, ply, opening: ply, overlay: "moves" },
    review: { game: review[0], ply: 0, overlay: "values" },
    theme: "light dark",
  };
}
