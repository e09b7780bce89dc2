// How numbers, sides and games are put into words.

import type { Game, Position, Side } from "../engine/protocol";

export const SIDES: Side[] = ["black", "white"];
export const SIDE_NAME: Record<Side, string> = { black: "Black", white: "White" };

export function other(side: Side): Side {
  return side === "black" ? "white" : "black";
}

/** An estimate has a decimal point, and an exact number has none. */
export function amount(discs: number, exact: boolean): string {
  return Math.abs(discs).toFixed(exact ? 0 : 1);
}

export function signed(discs: number, exact: boolean): string {
  const text = amount(discs, exact);
  if (Number(text) === 0) return text;
  return (discs > 0 ? "+" : "−") + text;
}

/** From Black's margin. */
export function lead(margin: number, exact: boolean): string {
  const text = amount(margin, exact);
  if (Number(text) === 0) return exact ? "A draw with best play" : "The game is level";
  const leader = margin > 0 ? "Black" : "White";
  return exact ? `${leader} wins by ${text} with best play` : `${leader} leads by ${text}`;
}

/** Such as "40–24", Black first. */
export function score(margin: number, squares: number): string {
  return `${(squares + margin) / 2}–${(squares - margin) / 2}`;
}

export function winner({ margin }: Position): Side | undefined {
  if (margin === 0) return undefined;
  return margin > 0 ? "black" : "white";
}

/** Such as "White wins 40–24". `wins` stands in for the first two words. */
export function ending(position: Position, wins?: string): string {
  const side = winner(position);
  const discs = score(Math.abs(position.margin), position.cells.length);
  return side ? `${wins ?? `${SIDE_NAME[side]} wins`} ${discs}` : `A draw, ${discs}`;
}

/** Why a finished game's score is not the count of its discs; empty if it is. */
export function scoring(position: Position): string {
  const { discs, empties } = position;
  if (!position.over || empties === 0) return "";
  const wipedOut = SIDES.find((side) => discs[side] === 0);
  const cause = wipedOut ? `${SIDE_NAME[wipedOut]} has no discs left` : "Neither side can move";
  const count = `${Math.max(discs.black, discs.white)}–${Math.min(discs.black, discs.white)}`;
  const fate = winner(position) ? `${empties === 1 ? "goes" : "go"} to the winner` : "are shared";
  return `${cause}. The discs are ${count}, and the ${counted(empties, "empty square")} ${fate}.`;
}

/** By Game.verdict. */
const CAUSES = ["", "by resignation", "on time", "by agreement", "by forfeit"];

/** The result that a file gives, such as "White wins on time" or "Black wins 40–24". */
export function recordedResult({ result, verdict = 0 }: Game, squares: number): string {
  if (result === undefined) return "";
  const cause = CAUSES[verdict];
  // Games that an earlier page stored give the whole board for one that was given up.
  const givenUp = cause !== "" && cause !== "by agreement" && Math.abs(result) >= squares;
  const discs = Math.abs(result) === 1 || givenUp ? "" : score(Math.abs(result), squares);
  if (result === 0) return cause ? `A draw ${cause}` : `A draw, ${discs}`;
  return [result > 0 ? "Black wins" : "White wins", discs, cause].filter(Boolean).join(" ");
}

export function players(game: Game): string {
  return `${game.black || "Black"} – ${game.white || "White"}`;
}

export function occasion(game: Game): string {
  return [game.event, game.date].filter(Boolean).join(", ");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
