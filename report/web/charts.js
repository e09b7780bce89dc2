// Line charts, through uPlot.

const themeValue = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

function runColour(index) {
  const colours = themeValue("--runs").split(" ");
  return colours[index % colours.length];
}

const ROUND_SECONDS = [0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
const ROUND_HOURS = [1, 2, 3, 6, 12, 24, 48, 120, 240, 480, 1200, 2400];

// What a chart can have along the bottom.
const AXES = [
  {
    label: "Time",
    key: "seconds",
    format: duration,
    incrs: [...ROUND_SECONDS, ...ROUND_HOURS.map((h) => 3600 * h)],
  },
  { label: "Games", key: "games", format: compact },
  { label: "Steps", key: "steps", format: compact },
  { label: "Evaluations", key: "evaluations", format: compact },
];

const FEW_POINTS = 30; // a curve with fewer shows each of them

const plots = new Map(); // by the element that holds each

// Dashed lines across the chart, named at the left. A name that would overlap the one below it is left out.
function drawLevels(plot, levels) {
  const { ctx, bbox } = plot;
  const pixel = uPlot.pxRatio;
  ctx.save();
  Object.assign(ctx, {
    font: `${12 * pixel}px system-ui, sans-serif`,
    textAlign: "left",
    textBaseline: "bottom",
  });
  Object.assign(ctx, {
    fillStyle: themeValue("--faint"),
    strokeStyle: `${themeValue("--faint")}80`,
    lineWidth: pixel,
  });
  ctx.setLineDash([4 * pixel, 4 * pixel]);
  let named = Infinity;
  for (const { name, value } of levels) {
    const y = Math.round(plot.valToPos(value, "y", true));
    if (y < bbox.top || y > bbox.top + bbox.height) continue;
    ctx.beginPath();
    ctx.moveTo(bbox.left, y);
    ctx.lineTo(bbox.left + bbox.width, y);
    ctx.stroke();
    if (named - y < 13 * pixel) continue;
    ctx.fillText(name, bbox.left + 4 * pixel, y - pixel);
    named = y;
  }
  ctx.restore();
}

// The series of one curve: its own and, if it has an interval, the two unseen ones that bound its band.
function curveSeries({ name, colour, lines }, keys, format) {
  // The legend gives the point under the pointer or the last before it, and with no pointer the latest.
  const value = (plot, _y, series, pointed) => {
    const index = plot.data[series].findLastIndex((y, i) => y != null && i <= (pointed ?? i));
    if (index < 0) return "–";
    const [y, ...bounds] = keys.map((_, i) => format(plot.data[series + i][index]));
    return bounds.length > 0 ? `${y} (${bounds.join(" to ")})` : y;
  };
  const points = { show: lines.length < FEW_POINTS, size: 6, fill: colour };
  const bound = { class: "bound", stroke: "transparent", spanGaps: true, points: { show: false } };
  return [
    { label: name, stroke: colour, width: 2, spanGaps: true, value, points },
    ...keys.slice(1).map(() => ({ ...bound })),
  ];
}

// A band has no width at a lone point, so where points are shown, each has its interval as a bar.
function drawIntervalBars(plot, curves, axis, [, lowKey, highKey]) {
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  for (const [i, { colour, lines }] of curves.entries()) {
    if (lines.length >= FEW_POINTS || !plot.series[3 * i + 1].show) continue;
    ctx.fillStyle = `${colour}80`;
    for (const line of lines) {
      const [top, bottom] = [highKey, lowKey].map((key) => plot.valToPos(line[key], "y", true));
      ctx.fillRect(plot.valToPos(line[axis.key], "x", true), top, uPlot.pxRatio, bottom - top);
    }
  }
  ctx.restore();
}

const dotSeries = ({ colour }) => ({
  class: "bound",
  stroke: colour,
  paths: () => null,
  points: { show: true, size: 5, fill: colour },
});

// Round values along a logarithmic axis, far enough apart for their labels.
function logarithmicTicks(plot, axis, low, high) {
  const powers = Array.from({ length: 15 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power));
  const pixelsPerDecade = plot.width / Math.log10(high / low);
  const ticks = [];
  for (const value of axis.incrs ?? powers.flat()) {
    const hasRoom = ticks.length === 0 || pixelsPerDecade * Math.log10(value / ticks.at(-1)) > 60;
    if (value >= low && value <= high && hasRoom) ticks.push(value);
  }
  return ticks;
}

// Draws the field keys[0] of each curve's lines against `axis`. Two more keys are the ends of an interval.
// With `showsMeasured`, the runs behind each mean are drawn as dots.
function drawChart(element, curves, axis, chart) {
  const { keys, format, height = 190, levels = [], range, logarithmic, showsMeasured } = chart;
  plots.get(element)?.destroy();
  plots.delete(element);
  const canDraw = (line) =>
    Number.isFinite(line[keys[0]]) && (logarithmic ? line[axis.key] > 0 : axis.key in line);
  const drawn = curves
    .map((curve) => ({ ...curve, lines: curve.lines.filter(canDraw) }))
    .filter((curve) => curve.lines.length > 0);
  element.replaceChildren(
    drawn.length > 0 ? "" : html("p", { class: "note" }, "Nothing has been measured yet."),
  );
  if (drawn.length === 0) return;

  const dots = drawn
    .flatMap(({ colour, measured }) =>
      ((showsMeasured && measured) || []).map((lines) => ({ colour, lines: lines.filter(canDraw) })),
    )
    .filter(({ lines }) => lines.length > 0);
  const table = (lines, fields) => [axis.key, ...fields].map((key) => lines.map((line) => line[key]));
  const tables = [
    ...drawn.map(({ lines }) => table(lines, keys)),
    ...dots.map(({ lines }) => table(lines, keys.slice(0, 1))),
  ];
  const look = { stroke: themeValue("--faint"), font: "12px system-ui, sans-serif", ticks: { show: false } };
  const grid = { stroke: themeValue("--line"), width: 1 };
  const options = {
    width: element.clientWidth,
    height,
    padding: [14, 18, 0, 0],
    series: [
      { label: axis.label, value: (_, x) => (x == null ? "latest" : axis.format(x)) },
      ...drawn.flatMap((curve) => curveSeries(curve, keys, format)),
      ...dots.map(dotSeries),
    ],
    bands:
      keys.length > 1
        ? drawn.map(({ colour }, i) => ({ series: [3 * i + 3, 3 * i + 2], fill: `${colour}2e` }))
        : [],
    // Every run starts at zero, and so does a linear axis, unless it is zoomed.
    scales: {
      x: logarithmic
        ? { time: false, distr: 3, range: (_, low, high) => [low / 1.1, high * 1.1] }
        : { time: false, range: (plot, low, high) => [low <= plot.data[0][0] ? 0 : low, high || 1] },
      y: range ? { range } : {},
    },
    axes: [
      {
        ...look,
        grid,
        size: 28,
        space: 70,
        values: (_, xs) => xs.map(axis.format),
        ...(axis.incrs && { incrs: axis.incrs }),
        ...(logarithmic && {
          splits: (plot, _, low, high) => logarithmicTicks(plot, axis, low, high),
          filter: (_, ticks) => ticks,
        }),
      },
      { ...look, grid: { ...grid, show: levels.length === 0 }, size: 50, values: (_, ys) => ys.map(format) },
    ],
    cursor: { y: false },
    hooks: {
      drawAxes: [(plot) => drawLevels(plot, levels)],
      draw: keys.length > 1 ? [(plot) => drawIntervalBars(plot, drawn, axis, keys)] : [],
    },
  };
  plots.set(element, new uPlot(options, uPlot.join(tables), element));
}

addEventListener("resize", () => {
  for (const [element, plot] of plots) plot.setSize({ width: element.clientWidth, height: plot.height });
});
