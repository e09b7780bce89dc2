// Lays a sweep out on the page. report/sweep_page.cpp writes the data.

const { settings } = data;
const ratedSeeds = (setting) => setting.seeds.filter((run) => "elo" in run);
const interval = (low, high) => `${signed(low, 0)} to ${signed(high, 0)}`;

// One row of a forest plot: the interval as a bar, the mean as a tick and each seed as a dot.
function intervalPlot(setting, colour) {
  const values = settings.flatMap((each) => [
    each.elo_low,
    each.elo_high,
    ...each.seeds.map((run) => run.elo),
  ]);
  const known = values.filter(Number.isFinite);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const x = (elo) => 6 + (228 * (elo - low)) / (high - low || 1);
  const width = x(setting.elo_high) - x(setting.elo_low);
  return svg(
    "svg",
    { class: "forest", viewBox: "0 0 240 24", fill: colour, "aria-hidden": true },
    svg("path", { class: "zero", d: `M${x(0)} 0v24` }),
    svg("rect", { x: x(setting.elo_low), y: 6, width, height: 12, rx: 3, opacity: 0.25 }),
    svg("rect", { x: x(setting.elo) - 1, y: 2, width: 2, height: 20 }),
    ...ratedSeeds(setting).map((run) => svg("circle", { cx: x(run.elo), cy: 12, r: 2.5 })),
  );
}

function seedLinks(setting) {
  const link = ({ run_dir: directory, seed, elo }) => {
    const href = `./${directory.split("/").map(encodeURIComponent).join("/")}/report.html`;
    return html("a", { href, title: `The report of seed ${seed}` }, signed(elo, 0));
  };
  return html("span", { class: "seeds" }, ...ratedSeeds(setting).map(link));
}

function settingRow(setting, index) {
  const runs = ratedSeeds(setting);
  if (runs.length === 0) return [setting.name, "–", "", "", "", "", "", ""];
  const mean = (key) => runs.reduce((sum, run) => sum + run[key], 0) / runs.length;
  return [
    setting.name,
    html("b", {}, signed(setting.elo, 0)),
    interval(setting.elo_low, setting.elo_high),
    intervalPlot(setting, runColour(index)),
    seedLinks(setting),
    "lead" in setting ? `${signed(setting.lead, 0)} (${interval(setting.lead_low, setting.lead_high)})` : "",
    compact(mean("games")),
    duration(mean("seconds")),
  ];
}

function drawSweep() {
  const head = ["Setting", "Elo", "95% interval", "", "Each seed", "Against the first", "Games", "Time"];
  byId("by-setting").replaceChildren(...tableParts([head, ...settings.map(settingRow)]));
  drawCurves(settings.map(({ name, lines }, index) => ({ name, lines, colour: runColour(index) })));
}

byId("title").textContent = data.name;
document.title = `${data.name} – Outflank`;
byId("subtitle").textContent = data.game;
byId("conclusion").textContent = data.conclusion;
byId("results-note").textContent =
  `Each run's final model played ${data.games_each} games against the others, with ${data.player_options}. ` +
  "Their mean rating is 0. An interval counts the spread between seeds as well as the luck of the games.";
byId("strength-note").textContent =
  `Each setting's mean, from its runs' own ratings against the baselines (dashed) at ${data.ladder_simulations} ` +
  "simulations a move. The band spans its seeds. These rest on far fewer games than the table does.";
for (const { run_dir: directory, failure } of settings.flatMap((setting) => setting.seeds)) {
  if (failure) byId("failures").append(html("li", {}, `${directory} failed: ${failure}`));
}
connectControls(drawSweep);
