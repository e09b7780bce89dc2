// The table of comparison.html, for a sweep or for several runs. report/comparison.cpp writes its data.

const settings = data.comparison?.settings;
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

function settingCells(setting, index, isSweep) {
  const runs = ratedSeeds(setting);
  const mean = (key) => runs.reduce((sum, run) => sum + run[key], 0) / runs.length;
  const name = { [isSweep ? "Setting" : "Run"]: setting.name };
  if (runs.length === 0) return { ...name, Elo: "–" };
  const { lead, lead_low: low, lead_high: high } = setting;
  return {
    ...name,
    Elo: html("b", {}, signed(setting.elo, 0)),
    "95% interval": interval(setting.elo_low, setting.elo_high),
    "": intervalPlot(setting, runColour(index)),
    "Against the first": "lead" in setting ? `${signed(lead, 0)} (${interval(low, high)})` : "",
    Verdict: setting.verdict,
    ...(isSweep && { "Each seed": seedLinks(setting) }),
    Games: compact(mean("games")),
    Time: duration(mean("seconds")),
  };
}

function drawComparison(isSweep) {
  const { conclusion, games_each: games, player_options: options } = data.comparison;
  const rows = settings.map((setting, index) => settingCells(setting, index, isSweep));
  const head = [...new Set(rows.flatMap(Object.keys))];
  byId("results").hidden = false;
  byId("conclusion").textContent = conclusion;
  byId("by-setting").replaceChildren(
    ...tableParts([head, ...rows.map((row) => head.map((column) => row[column] ?? ""))]),
  );
  byId("results-note").textContent =
    `Each run's final model played ${games} games against the others, with ${options}. ` +
    "Their mean rating is 0. The intervals against the first allow for the number of comparisons.";
  const failed = settings.flatMap((setting) => setting.seeds).filter((run) => run.failure);
  byId("failures").replaceChildren(
    ...failed.map((run) => html("li", {}, `${run.run_dir} failed: ${run.failure}`)),
  );
}
