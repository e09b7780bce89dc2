// The variations that have been tried in a review. Each button's data-index is its place in the list.

import type { Rules } from "../engine/rules";
import type { Variation } from "../state/session";
import { byId, html, setChildren } from "./dom";

/** Such as "from move 5: c4 f4". */
export function variationText(rules: Rules, { from, game }: Variation, until?: number): string {
  const moves = game.moves.slice(from, until).map((move) => rules.squareName(move));
  return `from move ${rules.timeline(game).moveNumber(from)}: ${moves.join(" ")}`;
}

export function drawVariations(rules: Rules, variations: Variation[], current?: Variation): void {
  const row = (variation: Variation, index: number): HTMLElement => {
    const attributes = { "data-index": index, "aria-current": variation === current };
    return html("li", {}, html("button", attributes, variationText(rules, variation)));
  };
  byId("variations-card").hidden = variations.length === 0;
  setChildren(byId("variations"), variations.map(row));
}
