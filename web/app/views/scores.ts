// The two players' plates: name, discs, and whose turn it is.

import type { Position, Side } from "../engine/protocol";
import { byId, classes, html, setChildren } from "./dom";
import { SIDE_NAME, SIDES, winner } from "./words";

export function drawScores(position: Position, names: Partial<Record<Side, string>>): void {
  const plate = (side: Side): HTMLElement => {
    const turn = !position.over && position.side === side;
    const won = position.over && winner(position) === side;
    const notes = [
      names[side] && SIDE_NAME[side],
      turn && "to move",
      won && "wins",
      position.supply && !position.over && `${position.supply[side]} left`,
    ];
    return html(
      "div",
      { class: classes("plate", (turn || won) && "turn") },
      html("i", { id: `${side}-discs`, class: `chip ${side}` }, String(position.discs[side])),
      html(
        "p",
        {},
        html("strong", { title: names[side] }, names[side] || SIDE_NAME[side]),
        html("span", { class: "note" }, notes.filter(Boolean).join(" · ") || "\u00a0"),
      ),
    );
  };
  setChildren(byId("scores"), SIDES.map(plate));
}
