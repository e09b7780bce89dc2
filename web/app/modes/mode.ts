// What the modes (play, review and setting up) have in common.

import type { PositionAnalyser } from "../analysis/position";
import type { Board, Game, Move, Position, Side } from "../engine/protocol";
import type { Rules } from "../engine/rules";
import type { Overlay, Session } from "../session";
import type { Timeline } from "../timeline";
import type { BoardScene } from "../views/board";
import { SIDE_NAME } from "../words";

/** What a mode may use, and how it hands over to another. */
export interface Context {
  readonly session: Session;
  readonly rules: Rules;
  readonly analyser: PositionAnalyser;
  /** Call after changing the session: it is saved, work is started or stopped, and the page is drawn. */
  changed(): void;
  /** For news from the engine: the page is drawn at the next frame. */
  redraw(): void;
  /** Starts a game at the end of this one. */
  play(game: Game): void;
  /** Without a game, the one in play. */
  review(game?: Game): void;
  setUp(board: Board): void;
}

/** What every mode shows. */
export interface Scene {
  position: Position;
  names: Partial<Record<Side, string>>;
  board: Omit<BoardScene, keyof Board>;
  headline: string;
  detail: string;
  overlay?: Overlay;
}

export interface Mode {
  /** Starts whatever the session now calls for. It may be called again at any time. */
  work(): void;
  /** Stops all work, because another mode has taken over. */
  rest(): void;
  /** Draws its own cards, and returns the rest. */
  draw(): Scene;
  chooseSquare(square: Move): void;
  /** The game to save, and the ply on the board. */
  shown(): { game: Game; ply: number };
  step?(direction: 1 | -1): void;
  seek?(ply: number): void;
}

export function lastMove(timeline: Timeline, ply: number): Move | undefined {
  const previous = timeline.previous(ply);
  return previous === undefined ? undefined : timeline.game.moves[previous];
}

/** Such as "Black played f5. White has no move, and passes." `remark` follows the square. */
export function recentEvents(rules: Rules, timeline: Timeline, ply: number, remark = ""): string {
  const name = (at: number): string => SIDE_NAME[timeline.positions[at].side];
  const previous = timeline.previous(ply);
  const passed = ply > (previous ?? -1) + 1;
  const sentences = [
    previous !== undefined &&
      `${name(previous)} played ${rules.squareName(timeline.game.moves[previous])}${remark}.`,
    passed && `${name(ply - 1)} has no move, and passes.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
