// The worst moves of a game, each with the better move and its line.

import { type GameReviewer, lossOf } from "../analysis/game";
import type { Rules } from "../engine/rules";
import type { Timeline } from "../engine/timeline";
import { byId, html, setChildren, setText } from "./dom";
import { lineButtons } from "./lines";
import { moveLabel } from "./moves";
import { SIDE_NAME, SIDES, signed } from "./words";

const MISTAKES_SHOWN = 5;

export function drawMistakes(
  rules: Rules,
  timeline: Timeline,
  reviewer: GameReviewer,
  current?: number,
): void {
  const judged = timeline.placements.flatMap((ply) => {
    const judgement = reviewer.verdict(timeline, ply);
    return judgement ? [{ ply, judgement, loss: lossOf(judgement), side: timeline.positions[ply].side }] : [];
  });
  const totals = SIDES.map((side) => {
    const total = judged.reduce((sum, move) => sum + (move.side === side ? move.loss : 0), 0);
    return `${SIDE_NAME[side]} ${Math.round(total)}`;
  });
  setText("losses", judged.length > 0 ? `Discs lost: ${totals.join(", ")}` : "");

  const worst = judged.filter(({ judgement }) => judgement.severity).sort((a, b) => b.loss - a.loss);
  const rows = worst.slice(0, MISTAKES_SHOWN).map(({ ply, judgement, loss }) => {
    const button = html(
      "button",
      { class: "fault", "data-ply": ply, "aria-current": ply === current },
      ...moveLabel(rules, timeline, ply, judgement.severity),
      html("b", { class: `loss ${judgement.severity}` }, signed(-loss, judgement.exact)),
    );
    return html(
      "li",
      {},
      button,
      html("span", { class: "note" }, "better"),
      lineButtons(rules, ply, judgement.best),
    );
  });
  const none = html("li", { class: "note" }, reviewer.running ? "None so far." : "None found.");
  setChildren(byId("mistakes"), rows.length > 0 ? rows : [none]);
}
