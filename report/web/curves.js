// The panels of curves.html, which a run's page and a sweep's share.

const view = { axis: AXES[0], logarithmic: true };

const wholeNumber = (number) => String(Math.round(number));
const fromZero = (_, _low, high) => [0, 1.1 * high || 1];
const withInterval = (key) => [key, `${key}_low`, `${key}_high`];

function offerFile(link, name, type) {
  link.hidden = !data.files[name];
  link.download = name;
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([data.files[name]], { type }));
}

function drawStrength(curves) {
  const { axis, logarithmic } = view;
  const lines = curves.flatMap((curve) => curve.lines);
  // The figures share a row, so those without measurements go before any is drawn to its width.
  for (const key of ["tournament_elo", "disc_loss", "solved_disc_error"]) {
    byId(key).closest("figure").hidden = !lines.some((line) => key in line);
  }
  drawChart(byId("tournament_elo"), curves, axis, {
    keys: withInterval("tournament_elo"),
    format: wholeNumber,
    height: 360,
    logarithmic,
    showsMeasured: true,
  });
  drawChart(byId("elo"), curves, axis, {
    keys: withInterval("elo"),
    format: wholeNumber,
    height: 360,
    logarithmic,
    levels: data.ladder.map(({ name, elo }) => ({
      name: innerWidth < 600 ? name.replace(/.*:/, "") : name,
      value: elo,
    })),
    range: (_, low, high) => [Math.min(low, high - 600) - 50, high + 100],
  });
  for (const key of ["disc_loss", "solved_disc_error"]) {
    drawChart(byId(key), curves, axis, { keys: [key], format: threeDigits, logarithmic, range: fromZero });
  }
  const measured = curves.flatMap((curve) => curve.measured?.flat() ?? curve.lines);
  byId("solved-empties").textContent = [
    ...new Set(measured.flatMap((line) => line.solved_empties ?? [])),
  ].join(" or ");
}

// Each curve has a name, a colour and lines. One that is a mean also has its runs' lines, as `measured`.
function drawCurves(curves) {
  const { axis, logarithmic } = view;
  drawStrength(curves);
  for (const key of ["policy_loss", "value_loss", "ownership_loss"]) {
    drawChart(byId(key), curves, axis, { keys: [key], format: threeDigits, range: fromZero });
  }
  drawChart(byId("simulations_per_second"), curves, axis, {
    keys: ["simulations_per_second"],
    format: compact,
    range: fromZero,
  });
  const ending = `by-${logarithmic ? "log-" : ""}${axis.key}.svg`;
  offerFile(byId("save-svg"), `elo-${ending}`, "image/svg+xml");
  offerFile(byId("save-scaling"), `scaling-${ending}`, "image/svg+xml");
  offerFile(byId("save-csv"), "curves.csv", "text/csv");
  byId("no-csv").hidden = !byId("save-csv").hidden;
}

// Calls `redraw` now, and whenever the axis or the theme changes.
function connectControls(redraw) {
  connectTheme(redraw);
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
