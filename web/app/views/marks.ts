// What each overlay puts on the board, and the line that explains it.

import type { Findings } from "../analysis/position";
import type { Analysis, Move, Position } from "../engine/protocol";
import type { Overlay } from "../state/session";
import type { Mark } from "./board";
import { SIDE_NAME, signed } from "./words";

type Entry = [Move, Mark];

function valueMarks({ lines, exact }: Analysis): Entry[] {
  return lines.map(({ move, discs }) => {
    const text = signed(discs, exact);
    const best = text === signed(lines[0].discs, exact);
    return [move, { kind: best ? "best" : "value", text, spoken: `${text} discs${best ? ", best" : ""}` }];
  });
}

function policyMarks(legal: Move[], policy: number[]): Entry[] {
  const highest = Math.max(...policy);
  return legal.map((move) => {
    const text = `${Math.round(100 * policy[move])}%`;
    return [move, { kind: "policy", text, weight: policy[move] / highest, spoken: `policy ${text}` }];
  });
}

function ownershipMarks(ownership: number[]): Entry[] {
  return ownership.map((owner, square) => {
    const side = owner > 0 ? "black" : "white";
    const spoken = `${Math.round(50 + 50 * Math.abs(owner))}% ${side} at the end`;
    return [square, { kind: `owner ${side}`, weight: Math.sqrt(Math.abs(owner)), spoken }];
  });
}

/** Until the engine has answered, legal moves have their plain dots. */
export function marksFor(
  overlay: Overlay,
  position: Position,
  { analysis, network }: Findings,
): Map<Move, Mark> {
  if (overlay === "values" && analysis) return new Map(valueMarks(analysis));
  if (overlay === "policy" && network) return new Map(policyMarks(position.legal, network.policy));
  if (overlay === "ownership" && network) return new Map(ownershipMarks(network.ownership));
  return new Map(position.legal.map((move) => [move, { kind: "open" }]));
}

export function legendFor(overlay: Overlay, position: Position): string {
  return {
    moves: "",
    values: `Each move's final lead in discs${position.over ? "" : `, for ${SIDE_NAME[position.side]}`}.`,
    policy: "How the network rates each move at first sight.",
    ownership: "Who the network expects to end with each square.",
  }[overlay];
}
