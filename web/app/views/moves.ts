// The list of a game's moves. Each button's data-ply is the position after its move.

import { PASS, type Severity } from "../engine/protocol";
import type { Rules } from "../engine/rules";
import type { Timeline } from "../engine/timeline";
import { byId, html, setChildren, setText } from "./dom";
import { counted, SIDE_NAME } from "./words";

const SIGNS: Record<Severity, string> = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** A move's number, colour and square, and its sign if it was a fault. */
export function moveLabel(rules: Rules, timeline: Timeline, ply: number, severity?: Severity): HTMLElement[] {
  const { side } = timeline.positions[ply];
  const sign =
    severity && html("b", { class: severity, role: "img", "aria-label": severity }, SIGNS[severity]);
  return [
    html("span", { class: "number note" }, String(timeline.moveNumber(ply))),
    html("i", { class: `chip ${side}`, role: "img", "aria-label": SIDE_NAME[side] }),
    html("span", {}, rules.squareName(timeline.game.moves[ply]), sign),
  ];
}

export function drawMoves(
  rules: Rules,
  timeline: Timeline,
  current: number,
  severityAt?: (ply: number) => Severity | undefined,
): void {
  const items = timeline.game.moves.map((move, ply) => {
    if (move === PASS)
      return html("li", { class: "pass" }, `${SIDE_NAME[timeline.positions[ply].side]} passes`);
    const after = timeline.next(ply);
    const label = moveLabel(rules, timeline, ply, severityAt?.(ply));
    const given = timeline.isGiven(ply) ? { class: "given", title: "This move was given" } : {};
    return html(
      "li",
      {},
      html("button", { "data-ply": after, "aria-current": after === current, ...given }, ...label),
    );
  });
  const given = timeline.placements.filter((ply) => timeline.isGiven(ply)).length;
  setText("given-note", given > 0 ? `${counted(given, "move")} given` : "");
  setChildren(byId("moves"), items.length > 0 ? items : [html("li", { class: "note" }, "None yet.")]);
}
