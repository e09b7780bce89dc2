// Lays the runs out on the page. report/page.cpp writes the data.

const { runs, rungs, ladder_simulations: ladderSimulations } = JSON.parse(byId("data").textContent);
const isPicture = location.hash === "#picture";
const view = { axis: AXES[0], run: runs[0] };

const curveOf = (run, lines) => ({ name: run.name, colour: runColour(runs.indexOf(run)), lines });
const threeDigits = (number) => String(Number(number.toPrecision(3)));

function headline(run) {
  const last = run.metrics.at(-1) ?? { games: 0, seconds: 0, simulations: 0 };
  const rating = run.ratings.at(-1);
  return {
    Elo: rating ? `${Math.round(rating.elo)} ± ${Math.round((rating.elo_high - rating.elo_low) / 2)}` : "–",
    Games: last.games.toLocaleString("en"),
    Time: duration(last.seconds),
    "Simulations a second": compact(last.simulations / (last.seconds || 1)),
  };
}

function showSummary() {
  byId("title").textContent = runs.map((run) => run.name).join(" · ");
  document.title = `${byId("title").textContent} – Outflank`;
  byId("subtitle").textContent = [...new Set(runs.map((run) => run.game.name))].join(", ");
  const figures = runs.map(headline);
  if (runs.length === 1) {
    const tile = ([name, figure]) => html("div", { class: "tile" }, name, html("b", {}, figure));
    byId("summary").append(html("div", { class: "tiles" }, ...Object.entries(figures[0]).map(tile)));
    return;
  }
  const rows = runs.map((run, i) => [run.name, ...Object.values(figures[i])]);
  byId("summary").append(
    html("section", {}, html("table", {}, ...tableParts([["Run", ...Object.keys(figures[0])], ...rows]))),
  );
}

function drawCharts() {
  byId("strength-note").textContent =
    `Elo against the baselines (dashed) at ${ladderSimulations} simulations a move, with its 95% interval.`;
  drawChart(
    byId("elo"),
    runs.map((run) => curveOf(run, run.ratings)),
    view.axis,
    {
      keys: ["elo", "elo_low", "elo_high"],
      format: (elo) => String(Math.round(elo)),
      height: 360,
      levels: rungs.map(({ name, elo }) => ({
        name: innerWidth < 600 ? name.replace(/.*:/, "") : name,
        value: elo,
      })),
      range: (_, low, high) => [Math.min(0, low), Math.max(high, 600) + 100],
    },
  );
  const metrics = runs.map((run) => curveOf(run, run.metrics));
  for (const key of ["policy_loss", "value_loss", "ownership_loss"]) {
    drawChart(byId(key), metrics, view.axis, { keys: [key], format: threeDigits });
  }
  drawChart(byId("simulations_per_second"), metrics, view.axis, {
    keys: ["simulations_per_second"],
    format: compact,
    range: (_, _low, high) => [0, 1.1 * high],
  });
  drawStartValue(view.run);
}

function drawStartValue(run) {
  const { perfect, opinions } = run;
  const [first, second] = run.game.seats;
  let known = "The result of perfect play is not known for this game.";
  if (perfect?.margin === 0) known = "Perfect play is a draw, worth 0.";
  if (perfect?.margin < 0)
    known = `With perfect play ${second} wins by ${-perfect.margin}, worth ${signed(perfect.value, 2)}.`;
  byId("start-note").textContent =
    `The network now gives ${first} ${signed(opinions.at(-1).start_value, 2)}. ${known}`;
  const level = perfect?.value ?? 0;
  drawChart(byId("start_value"), [curveOf(run, opinions)], view.axis, {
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

function showOpenings(opinion, size) {
  byId("openings-note").textContent =
    `${momentOf(opinion)}: how often the policy reaches each position, mirror images included. ` +
    "Choose a map above for another moment.";
  const figure = ({ moves, owners, share }) =>
    html(
      "figure",
      {},
      frame(size, 0, moves, boardParts(owners, size)),
      html("figcaption", {}, html("b", {}, percent(share)), moves),
    );
  byId("opening-list").replaceChildren(...opinion.openings.map(figure));
}

function showMaps({ opinions, game }) {
  const shown = spread(opinions, isPicture ? 5 : 8);
  const scale = Math.max(0.05, ...shown.flatMap(({ squares }) => squares.map(Math.abs)));
  byId("key-low").textContent = signed(-100 * scale, 0);
  byId("key-high").textContent = signed(100 * scale, 0);
  const maps = shown.map((opinion) => {
    const time = opinion.steps === 0 ? "" : `, ${duration(opinion.seconds)}`;
    return html(
      "span",
      {},
      heatMap(opinion.squares, game.size, scale),
      html("b", {}, momentOf(opinion)),
      time,
    );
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
  view.run = run;
  showMaps(run);
  drawStartValue(run);
  showGames(run);
  byId("version").textContent = `${run.name}, trained by ${run.version}`;
  byId("config").replaceChildren(
    ...run.config.split(/^(?=\S+:$)/m).map((section) => html("pre", {}, section)),
  );
}

function setDark(dark) {
  document.documentElement.classList.toggle("dark", dark);
  drawCharts(); // a canvas does not follow the style sheet
}

const systemDark = matchMedia("(prefers-color-scheme: dark)");
systemDark.onchange = () => setDark(systemDark.matches);
byId("theme").onclick = () => setDark(!document.documentElement.classList.contains("dark"));
document.documentElement.classList.toggle("dark", systemDark.matches);
document.documentElement.classList.toggle("picture", isPicture);

showSummary();
showDifferences();
byId("runs").hidden = runs.length === 1;
chooser(
  byId("runs"),
  runs.map((run) => run.name),
  0,
  (index) => showRun(runs[index]),
);
chooser(
  byId("axis"),
  AXES.map((axis) => axis.label),
  0,
  (index) => {
    view.axis = AXES[index];
    drawCharts();
  },
);
