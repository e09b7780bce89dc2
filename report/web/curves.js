// The panels of curves.html and the theme, which a run's page and a sweep's share.

const data = JSON.parse(byId("data").textContent);
const view = { axis: AXES[0], logarithmic: true };

const threeDigits = (number) => String(Number(number.toPrecision(3)));

function offerFile(link, name, type) {
  link.hidden = !data.files[name];
  link.download = name;
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([data.files[name]], { type }));
}

// Each curve has a name, a colour and lines.
function drawCurves(curves) {
  const { axis, logarithmic } = view;
  drawChart(byId("elo"), curves, axis, {
    keys: ["elo", "elo_low", "elo_high"],
    format: (elo) => String(Math.round(elo)),
    height: 360,
    logarithmic,
    levels: data.ladder.map(({ name, elo }) => ({
      name: innerWidth < 600 ? name.replace(/.*:/, "") : name,
      value: elo,
    })),
    range: (_, low, high) => [Math.min(low, high - 600) - 50, high + 100],
  });
  const fromZero = (_, _low, high) => [0, 1.1 * high || 1];
  byId("endgames").hidden = !curves.some(({ lines }) => lines.some((line) => "disc_loss" in line));
  drawChart(byId("disc_loss"), curves, axis, {
    keys: ["disc_loss"],
    format: threeDigits,
    logarithmic,
    range: fromZero,
  });
  for (const key of ["policy_loss", "value_loss", "ownership_loss"]) {
    drawChart(byId(key), curves, axis, { keys: [key], format: threeDigits, range: fromZero });
  }
  drawChart(byId("simulations_per_second"), curves, axis, {
    keys: ["simulations_per_second"],
    format: compact,
    range: fromZero,
  });
  offerFile(byId("save-svg"), `elo-by-${logarithmic ? "log-" : ""}${axis.key}.svg`, "image/svg+xml");
  offerFile(byId("save-csv"), "curves.csv", "text/csv");
}

// Calls `redraw` now, and whenever the axis or the theme changes: a canvas does not follow the style sheet.
function connectControls(redraw) {
  const root = document.documentElement.classList;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const setDark = (dark) => {
    root.toggle("dark", dark);
    redraw();
  };
  root.toggle("dark", systemDark.matches);
  systemDark.onchange = () => setDark(systemDark.matches);
  byId("theme").onclick = () => setDark(!root.contains("dark"));
  byId("logarithmic").onclick = () => {
    view.logarithmic = !view.logarithmic;
    byId("logarithmic").setAttribute("aria-pressed", view.logarithmic);
    redraw();
  };
  const labels = AXES.map((axis) => axis.label);
  chooser(byId("axis"), labels, 0, (index) => {
    view.axis = AXES[index];
    redraw();
  });
}
