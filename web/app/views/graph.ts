// The game in discs, from Black's side: black above the line, white below. It is also a slider over the moves.

import type { GameReviewer } from "../analysis/game";
import type { Timeline } from "../engine/timeline";
import { byId, setChildren, svg } from "./dom";
import { lead } from "./words";

const INSET = 6;
const SCALE_STEP = 8;

export class GraphView {
  private readonly element = byId("graph");
  /** The plies along the axis. */
  private stops: number[] = [];

  constructor(seek: (ply: number) => void) {
    const follow = (event: PointerEvent): void => {
      const share = (event.offsetX - INSET) / (this.element.clientWidth - 2 * INSET);
      seek(this.stops[Math.round(Math.max(0, Math.min(1, share)) * (this.stops.length - 1))]);
    };
    this.element.addEventListener("pointerdown", (event) => {
      this.element.setPointerCapture(event.pointerId);
      if (event.pointerType === "mouse") follow(event); // a finger may be about to scroll
    });
    for (const type of ["pointermove", "pointerup"] as const) {
      this.element.addEventListener(type, (event) => {
        if (this.element.hasPointerCapture(event.pointerId)) follow(event);
      });
    }
  }

  draw(timeline: Timeline, reviewer: GameReviewer, current: number): void {
    this.stops = [...timeline.placements, timeline.last];
    const { clientWidth: width, clientHeight: height } = this.element;
    const points = this.stops.flatMap((ply, stop) => {
      const value = reviewer.value(timeline, ply);
      return value ? [{ ply, stop, ...value }] : [];
    });
    const widest = Math.max(SCALE_STEP, ...points.map(({ margin }) => Math.abs(margin)));
    const scale = Math.ceil(widest / SCALE_STEP) * SCALE_STEP;
    const x = (stop: number): number =>
      INSET + ((width - 2 * INSET) * stop) / Math.max(1, this.stops.length - 1);
    const y = (margin: number): number => height / 2 - ((height / 2 - INSET) * margin) / scale;

    // While the first values arrive, the curve ends at the first gap.
    const curve = points.filter(({ stop }, index) => stop === index);
    const corners = curve.map(({ stop, margin }) => `${x(stop)},${y(margin)}`);
    const outline = [`${x(0)},${y(0)}`, ...corners, `${x(Math.max(0, curve.length - 1))},${y(0)}`].join(" ");
    const half = (side: string, top: number): SVGElement =>
      svg(
        "svg",
        { y: top, width, height: height / 2, viewBox: `0 ${top} ${width} ${height / 2}` },
        svg("polygon", { class: side, points: outline }),
      );
    const label = (text: string, left: number, top: number, anchor = "start"): SVGElement =>
      svg("text", { x: left, y: top, "text-anchor": anchor }, text);

    const solvedFrom = (points.findLast(({ exact }) => !exact)?.stop ?? -1) + 1;
    const solved = curve.length === this.stops.length && solvedFrom < this.stops.length - 1;
    const faults = points.flatMap(({ ply, stop, margin }) => {
      const severity = reviewer.verdict(timeline, ply)?.severity;
      if (!severity || severity === "inaccuracy") return [];
      return [svg("circle", { class: severity, cx: x(stop), cy: y(margin), r: 3.5 })];
    });
    const cursor = this.stops.indexOf(current);
    const picture = svg(
      "svg",
      { "aria-hidden": true },
      solved && svg("rect", { class: "solved", x: x(solvedFrom), width, height }),
      svg("line", { class: "level-line", x2: width, y1: y(0), y2: y(0) }),
      half("black", 0),
      half("white", height / 2),
      label(`Black +${scale}`, INSET + 4, 15),
      label(`White +${scale}`, INSET + 4, height - 7),
      solved &&
        label("exact", width - INSET, timeline.positions[timeline.last].margin > 0 ? height - 7 : 15, "end"),
      svg("line", { class: "cursor", x1: x(cursor), x2: x(cursor), y2: height }),
      ...faults,
    );
    setChildren(this.element, [picture]);

    const value = reviewer.value(timeline, current);
    this.element.setAttribute("aria-valuemax", String(this.stops.length - 1));
    this.element.setAttribute("aria-valuenow", String(cursor));
    this.element.setAttribute(
      "aria-valuetext",
      `After move ${cursor}. ${value ? lead(value.margin, value.exact) : ""}`,
    );
  }
}
