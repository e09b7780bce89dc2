// The engine's best lines. Pressing a move of one plays the line that far.

import { type Analysis, type Line, PASS, type Position } from "../engine/protocol";
import type { Rules } from "../engine/rules";
import { byId, html, setChildren, setText } from "./dom";
import { SIDE_NAME, signed } from "./words";

const LINES_SHOWN = 3;
const MOVES_SHOWN = 12;

/** Each button's data-line holds the moves up to its own, and data-ply is where they start. */
export function lineButtons(rules: Rules, ply: number, line: Line): HTMLElement {
  const moves = [line.move, ...line.continuation].slice(0, MOVES_SHOWN);
  const buttons = moves.map((move, index) => {
    const data = { "data-ply": ply, "data-line": moves.slice(0, index + 1).join(" ") };
    return html(
      "button",
      { ...data, tabindex: index === 0 ? 0 : -1 },
      move === PASS ? "–" : rules.squareName(move),
    );
  });
  return html("span", { class: "continuation" }, ...buttons);
}

export function drawLines(rules: Rules, ply: number, position: Position, analysis?: Analysis): void {
  setText("lines-title", position.over ? "Best moves" : `Best moves for ${SIDE_NAME[position.side]}`);
  const source = analysis?.book ? "from the book" : `depth ${analysis?.depth}`;
  setText("lines-depth", analysis ? (analysis.exact ? "exact" : source) : "");
  const row = (line: Line): HTMLElement =>
    html(
      "li",
      {},
      html("span", { class: "worth" }, signed(line.discs, analysis?.exact === true)),
      lineButtons(rules, ply, line),
    );
  const rows = analysis?.lines.slice(0, LINES_SHOWN).map(row);
  setChildren(
    byId("lines"),
    rows ?? [html("li", { class: "note" }, position.over ? "The game is over." : "")],
  );
}
