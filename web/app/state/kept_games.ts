// Every game that has been played on this page, in any tab. Each is stored under its own moves, so that no tab can
// write over another's.

import type { Game } from "../engine/protocol";
import { goesOnFrom } from "../engine/timeline";
import type { PlayState } from "./session";

export interface KeptGame extends Omit<PlayState, "overlay"> {
  /** Of its last move, as Date.now() gives it. */
  time: number;
}

export class KeptGames {
  private readonly prefix: string;
  private latest?: Game;

  /** `rules` is the name of the game that the page plays. */
  constructor(rules: string) {
    this.prefix = `outflank.game:${location.pathname}:${rules}:`;
  }

  /** Newest first. */
  all(): KeptGame[] {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return keys.map((key): KeptGame => JSON.parse(localStorage[key])).sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  }

  /** A game that has only grown longer takes its own place. Returns whether the browser allowed it. */
  keep({ game, opening, human, level, seed }: PlayState): boolean {
    const earlier = this.latest;
    if (game === earlier || (game.moves.length <= opening && !game.start)) return true;
    this.latest = game;
    try {
      const key = this.keyOf(game);
      const kept: KeptGame = { game, ply: game.moves.length, opening, human, level, seed, time: Date.now() };
      if (localStorage.getItem(key) === null) localStorage.setItem(key, JSON.stringify(kept));
      if (earlier && earlier.moves.length < game.moves.length && goesOnFrom(game, earlier))
        this.forget(earlier);
      return true;
    } catch {
      return false;
    }
  }

  forget(game: Game): void {
    localStorage.removeItem(this.keyOf(game));
  }

  private keyOf({ start, moves }: Game): string {
    return `${this.prefix}${start ? start.cells + start.side : ""}:${moves.join()}`;
  }
}
