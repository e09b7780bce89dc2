// Lays the runs out on the page. report/page.cpp writes the data.

const { runs } = data;
const isPicture = location.hash === "#picture";
let shownRun = runs[0];

const curveOf = (run, lines) => ({ name: run.name, colour: runColour(runs.indexOf(run)), lines });
const ratingOf = (run) => run.final ?? run.lines.findLast((line) => "elo" in line);

// A rating that is not of the final weights says how far the run had come, so that it cannot pass for one.
function ratingText(run) {
  const rating = ratingOf(run);
  if (!rating) return "–";
  const figure = `${Math.round(rating.elo)} ± ${Math.round((rating.elo_high - rating.elo_low) / 2)}`;
  const remark = run.final ? "final" : `not final: as of ${momentOf(rating)}`;
  return html("span", {}, figure, " ", html("small", {}, remark));
}

function closingMatchText({ closing_match: match }) {
  if (!match) return "–";
  const remark = `of ${match.games} games against ${match.opponent}`;
  return html("span", {}, percent(match.score), " ", html("small", {}, remark));
}

// Runs that played a tournament are ranked by that alone.
function headline(run) {
  const { games, seconds, simulations } = run.progress;
  return {
    ...(!data.comparison && { Elo: ratingText(run) }),
    ...(runs.some((each) => each.closing_match) && { "Closing match": closingMatchText(run) }),
    Games: games.toLocaleString("en"),
    Time: duration(seconds),
    "Simulations a second": compact(simulations / (seconds || 1)),
  };
}

function showSummary() {
  const games = [...new Set(runs.map((run) => run.game.name))];
  showHeader("Outflank training report", runs.map((run) => run.name).join(" · "), games.join(", "));
  const unranked = "Each run rated itself in games of its own, so these ratings do not rank the runs.";
  byId("strength-note").textContent =
    `Elo at ${data.ladder_simulations} simulations a move, with its 95% interval. A run's checkpoints play each ` +
    `other and the baselines (dashed), and one fit of all those games rates them. ${runs.length > 1 ? unranked : ""}`;
  const figures = runs.map(headline);
  if (runs.length === 1) {
    const tile = ([name, figure]) => html("div", { class: "tile" }, name, html("b", {}, figure));
    byId("summary").append(html("div", { class: "tiles" }, ...Object.entries(figures[0]).map(tile)));
    if (runs[0].start_match) byId("summary").append(html("p", { id: "start-match" }, runs[0].start_match));
    return;
  }
  const rows = runs.map((run, i) => [run.name, ...Object.values(figures[i])]);
  const table = html("table", {}, ...tableParts([["Run", ...Object.keys(figures[0])], ...rows]));
  const note = data.comparison ? "" : html("p", { id: "summary-note", class: "note" }, unranked);
  byId("summary").append(html("section", {}, html("div", { class: "scrolls" }, table), note));
}

function drawCharts() {
  if (data.comparison) drawComparison(false);
  drawCurves(runs.map((run) => curveOf(run, run.lines)));
  drawStartValue(shownRun);
}

function drawStartValue(run) {
  const { perfect, probes } = run;
  const [first, second] = run.game.seats;
  let known = "The result of perfect play is not known for this game.";
  if (perfect?.margin === 0) known = "Perfect play is a draw, worth 0.";
  if (perfect?.margin < 0)
    known = `With perfect play ${second} wins by ${-perfect.margin}, worth ${signed(perfect.value, 2)}.`;
  byId("start-note").textContent =
    `The network now gives ${first} ${signed(probes.at(-1).start_value, 2)}. ${known}`;
  const level = perfect?.value ?? 0;
  const lines = probes.map((probe) => ({ ...probe, evaluations: probe.simulations }));
  drawChart(byId("start_value"), [curveOf(run, lines)], view.axis, {
    keys: ["start_value"],
    format: (value) => signed(value, 2),
    height: 270,
    levels: perfect ? [{ name: "perfect play", value: level }] : [],
    range: (_, low, high) => [Math.min(low, level) - 0.1, Math.max(high, level) + 0.1],
  });
}

const momentOf = ({ steps, games }) =>
  steps === 0 ? "Untrained" : `${games < 1e6 ? games.toLocaleString("en") : compact(games)} games`;

// At most `count` items, evenly spaced, with the first and the last.
function spread(items, count) {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / (count - 1))]);
}

function showOpenings(probe, size) {
  byId("openings-note").textContent =
    `${momentOf(probe)}: how often the policy reaches each position, mirror images included. ` +
    "Choose a map above for another moment.";
  const figure = ({ moves, owners, share }) =>
    html(
      "figure",
      {},
      frame(size, 0, moves, boardParts(owners, size)),
      html("figcaption", {}, html("b", {}, percent(share)), moves),
    );
  byId("opening-list").replaceChildren(...probe.openings.map(figure));
}

function showMaps({ probes, game }) {
  const shown = spread(probes, isPicture ? 5 : 8);
  const scale = Math.max(0.05, ...shown.flatMap(({ squares }) => squares.map(Math.abs)));
  byId("key-low").textContent = signed(-100 * scale, 0);
  byId("key-high").textContent = signed(100 * scale, 0);
  const maps = shown.map((probe) => {
    const time = probe.steps === 0 ? "" : `, ${duration(probe.seconds)}`;
    return html("span", {}, heatMap(probe.squares, game.size, scale), html("b", {}, momentOf(probe)), time);
  });
  chooser(byId("maps"), maps, shown.length - 1, (index) => showOpenings(shown[index], game.size));
}

// The values of a resolved config, by their dotted keys.
function configValues(text) {
  const values = new Map();
  let section = "";
  for (const [, indent, key, value] of text.matchAll(/^( *)([^:\n]+): ?(.*)$/gm)) {
    if (indent === "" && value === "") section = `${key}.`;
    else values.set((indent && section) + key, value);
  }
  return values;
}

function showDifferences() {
  const configs = runs.map((run) => configValues(run.config));
  const rows = [...new Set(configs.flatMap((config) => [...config.keys()]))]
    .map((key) => [key, ...configs.map((config) => config.get(key) ?? "–")])
    .filter(([, ...values]) => new Set(values).size > 1);
  if (rows.length > 0)
    byId("differences").append(...tableParts([["Differs", ...runs.map((run) => run.name)], ...rows]));
}

function showRun(run) {
  shownRun = run;
  showMaps(run);
  drawStartValue(run);
  showGames(run);
  byId("version").textContent = `${run.name}, trained by ${run.version}`;
  byId("config").replaceChildren(
    ...run.config.split(/^(?=\S+:$)/m).map((section) => html("pre", {}, section)),
  );
}

document.documentElement.classList.toggle("picture", isPicture);

showSummary();
showDifferences();
connectControls(drawCharts);
byId("runs").hidden = runs.length === 1;
chooser(
  byId("runs"),
  runs.map((run) => run.name),
  0,
  (index) => showRun(runs[index]),
);
