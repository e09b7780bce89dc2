// Lays a sweep out on the page. report/sweep_page.cpp writes the data.

function drawSweep() {
  drawComparison(true);
  drawCurves(
    settings.map(({ name, lines, measured }, index) => ({ name, lines, measured, colour: runColour(index) })),
  );
}

showHeader("Outflank sweep", data.name, data.comparison.game);
byId("strength-note").textContent =
  `Each run's own ratings against the baselines (dashed), at ${data.ladder_simulations} simulations a move. ` +
  "They rest on few games, and on other games for each run, so they do not rank the settings.";
byId("scaling-means").hidden = false;
connectControls(drawSweep);
