// What the modes (play, review, setting up and drill) have in common.

import type { PositionAnalyser } from "../analysis/position";
import {
  type Board,
  type Game,
  type Move,
  PASS,
  type Path,
  type Position,
  type Side,
} from "../engine/protocol";
import type { Rules } from "../engine/rules";
import type { Timeline } from "../engine/timeline";
import type { Overlay, Session, Variation } from "../state/session";
import type { BoardScene } from "../views/board";
import { SIDE_NAME, scoring } from "../views/words";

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
  /** Goes on with an unfinished position, or else starts from the one in play. */
  setUp(): void;
  drill(problems: Game[]): void;
}

/** What there is to save. */
export interface Shown {
  game: Game;
  /** The way to the position on the board. */
  path: Path;
  /** All that have been tried, and the one on the board. */
  variations?: Variation[];
  variation?: Variation;
}

/** What every mode shows. */
export interface Scene {
  position: Position;
  names: Partial<Record<Side, string>>;
  board: Omit<BoardScene, keyof Board>;
  headline: string;
  detail: string;
  overlay?: Overlay;
  /** The name of the opening. */
  opening?: string;
  /** The side that has just had to pass. */
  passed?: Side;
}

export interface Mode {
  /** Starts whatever the session now calls for. It may be called again at any time. */
  work(): void;
  /** Stops all work, because another mode has taken over. */
  rest(): void;
  /** Draws its own cards, and returns the rest. */
  draw(): Scene;
  chooseSquare(square: Move): void;
  shown(): Shown;
  step?(direction: 1 | -1): void;
  seek?(ply: number): void;
}

export function lastMove(timeline: Timeline, ply: number): Move | undefined {
  const previous = timeline.previous(ply);
  return previous === undefined ? undefined : timeline.game.moves[previous];
}

export function passer(timeline: Timeline, ply: number): Side | undefined {
  return timeline.game.moves[ply - 1] === PASS ? timeline.positions[ply - 1].side : undefined;
}

/** Such as "Black played f5. White has no move, and passes." `remark` follows the square. */
export function recentEvents(rules: Rules, timeline: Timeline, ply: number, remark = ""): string {
  const name = (at: number): string => SIDE_NAME[timeline.positions[at].side];
  const previous = timeline.previous(ply);
  const sentences = [
    previous !== undefined &&
      `${name(previous)} played ${rules.squareName(timeline.game.moves[previous])}${remark}.`,
    passer(timeline, ply) && `${name(ply - 1)} has no move, and passes.`,
    scoring(timeline.positions[ply]),
  ];
  return sentences.filter(Boolean).join(" ");
}
