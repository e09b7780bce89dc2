// The rules and the writers, which answer at once, from an engine on the page's own thread.

import type { About, Format, Game, Move } from "./protocol";
import { Timeline } from "./timeline";
import type { Call } from "./wasm";

export class Rules {
  readonly about: About;
  private readonly timelines = new WeakMap<Game, Timeline>();

  constructor(
    private readonly call: Call,
    game: Record<string, string>,
    book?: Uint8Array,
  ) {
    this.about = call("load", { game, book: book && "book" }, book && { book });
  }

  /** Throws if a move is illegal. Games are never changed in place, so the answer is kept. */
  timeline(game: Game): Timeline {
    let timeline = this.timelines.get(game);
    if (!timeline) {
      const { moves, positions } = this.call("replay", { path: game });
      timeline = new Timeline({ ...game, moves }, positions);
      this.timelines.set(game, timeline).set(timeline.game, timeline);
    }
    return timeline;
  }

  /** Throws if the format cannot express the game. */
  write(game: Game, variations: Move[][], format: Format): string {
    return this.call("write", { game, variations, format });
  }

  squareName(square: Move): string {
    const { size } = this.about;
    return square < 0 ? "pass" : String.fromCharCode(97 + (square % size)) + (Math.floor(square / size) + 1);
  }
}
