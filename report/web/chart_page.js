// Lays out a page of plain charts. report/chart_page.cpp writes the data.

const axis = { label: data.x_label, key: "x", format: compact };
const holders = data.charts.map(() => html("div", { class: "chart" }));

function drawCharts() {
  for (const [i, { lines }] of data.charts.entries()) {
    const curves = lines.map(({ name, points }, index) => ({
      name,
      colour: runColour(index),
      lines: points,
    }));
    const hasIntervals = lines.some(({ points }) => points.some((point) => "low" in point));
    const keys = hasIntervals ? ["y", "low", "high"] : ["y"];
    drawChart(holders[i], curves, axis, { keys, format: threeDigits, height: 240 });
  }
}

showHeader(data.kind, data.title, data.summary);
byId("charts").append(
  ...data.charts.map(({ title }, i) => html("section", {}, html("h2", {}, title), holders[i])),
);
connectTheme(drawCharts);
drawCharts();
