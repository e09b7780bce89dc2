// Keys that work anywhere on the page. The board's own are in ../views/board.ts.

import type { Mode } from "./mode";
import type { ReviewMode } from "./review";

export function listenForKeys(current: () => Mode, review: ReviewMode): void {
  const action = ({
    key,
    ctrlKey,
    metaKey,
    altKey,
    shiftKey,
    target,
  }: KeyboardEvent): (() => void) | undefined => {
    const mode = current();
    const step = (direction: 1 | -1) => () => mode.step?.(direction);
    if (!metaKey && (key === "[" || key === "]")) return step(key === "[" ? -1 : 1); // some keyboards need Alt
    if (ctrlKey || metaKey) return key.toLowerCase() === "z" ? step(shiftKey ? 1 : -1) : undefined;
    if (altKey) return undefined;
    if (mode === review && key === "Escape") return () => review.leaveVariation();
    if ((target as Element).matches("input")) return undefined;
    if (key === "ArrowLeft" || key === "ArrowRight") return step(key === "ArrowLeft" ? -1 : 1);
    if (mode === review && key === "Home") return () => review.seek(0);
    if (mode === review && key === "End") return () => review.toEnd();
    return undefined;
  };

  addEventListener("keydown", (event) => {
    const act = !event.defaultPrevented && !document.querySelector("dialog[open]") && action(event);
    if (!act) return;
    event.preventDefault();
    act();
  });
  // A click leaves no focus on a radio button, which would take the arrow keys for itself.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof HTMLInputElement && target.type === "radio") target.blur();
  });
}
