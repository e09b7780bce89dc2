#include "report/page.h"

#include "common/files.h"
#include "report/curves_panel.h"
#include "report/json_lines.h"
#include "report/network_probe.h"
#include "report/page_template.h"
#include "report/run_ratings.h"

namespace outflank::report {
namespace {

// The result of perfect play, where it is known, and the value that a perfect network would give the start.
nlohmann::json perfect_play(const model::Model& model) {
  const std::optional<int> margin = model.game.traits().perfect_margin(model.game.size);
  if (!margin) return nullptr;
  return {{"margin", *margin}, {"value", rounded(model.scale.value(Score{*margin}))}};
}

std::string text_or_nothing(const std::filesystem::path& path) {
  return std::filesystem::exists(path) ? read_file(path) : "";
}

// The further of the run's last save and its last line of metrics: either may come after the other.
nlohmann::json progress_of(const Totals& saved, const nlohmann::json& lines) {
  nlohmann::json progress = {{"games", saved.games},
                             {"steps", saved.steps},
                             {"seconds", saved.seconds},
                             {"simulations", saved.simulations}};
  for (const nlohmann::json& line : lines) {
    if (line.contains("simulations") && line["seconds"] > progress["seconds"]) progress = line;
  }
  return progress;
}

// How the run ended, unless it has since gone on.
void describe_ending(const RunRatings& ratings, nlohmann::json& run) {
  const bool has_gone_on = ratings.ends_with_final && ratings.points.back().steps < run["progress"]["steps"];
  if (has_gone_on) return;
  if (ratings.ends_with_final) run["final"] = ratings.points_json().back();
  if (const auto& match = ratings.closing_match; match && match->games > 0)
    run["closing_match"] = {{"opponent", match->opponent}, {"games", match->games}, {"score", match->score}};
  if (ratings.start_match) run["start_match"] = ratings.start_match->summary();
}

nlohmann::json describe_run(const ReportedRun& run, const Curve& curve) {
  nlohmann::json probes = read_json_lines(run.directory / kProbesFile);
  if (probes.empty() || probes.back()["steps"] < run.totals.steps) {
    probes.push_back(probe_network(run.model, run.totals));
  }
  const Game& game = run.model.game;
  std::vector<std::string> seats;
  seats.reserve(game.players);
  for (Seat seat = 0; seat < game.players; ++seat) seats.push_back(seat_name(seat));
  nlohmann::json description = {{"name", curve.name},
                                {"lines", curve.lines},
                                {"progress", progress_of(run.totals, curve.lines)},
                                {"game", {{"name", game.name()}, {"size", game.size}, {"seats", seats}}},
                                {"version", text_or_nothing(run.directory / kVersionFile)},
                                {"config", text_or_nothing(run.directory / kConfigFile)},
                                {"probes", probes},
                                {"perfect", perfect_play(run.model)},
                                {"samples", run.samples}};
  describe_ending(RunRatings::read_or_none(run.directory), description);
  return description;
}

}  // namespace

std::vector<std::string> run_names(std::span<const std::filesystem::path> directories) {
  std::vector<std::string> names;
  for (const std::filesystem::path& directory : directories) {
    const std::string name = directory_name(directory);
    names.push_back(std::ranges::count(directories, name, directory_name) == 1 ? name : directory.string());
  }
  return names;
}

std::vector<Curve> curves_of(std::span<const std::filesystem::path> directories,
                             const std::optional<Comparison>& comparison) {
  std::vector<Curve> curves;
  for (const std::string& name : run_names(directories)) {
    const std::size_t run = curves.size();
    const nlohmann::json checkpoints =
        comparison ? nlohmann::json(comparison->settings[run].json()["seeds"][0]["checkpoints"])
                   : nlohmann::json::array();
    curves.push_back({name, lines_of_run(directories[run], checkpoints)});
  }
  return curves;
}

std::string draw_page(std::span<const ReportedRun> runs, const std::optional<Comparison>& comparison) {
  std::vector<std::filesystem::path> directories(runs.size());
  std::ranges::transform(runs, directories.begin(), &ReportedRun::directory);
  const std::vector<Curve> measured = curves_of(directories, comparison);
  std::vector<Curve> drawn;
  nlohmann::json data;
  for (int run = 0; run < runs.size(); ++run) {
    drawn.push_back({measured[run].name, thinned(measured[run].lines, kMostLinesDrawn)});
    data["runs"].push_back(describe_run(runs[run], drawn.back()));
  }
  if (comparison) data["comparison"] = comparison->json();
  add_curves_panel(data, drawn, measured);
  return fill_page(kRunPage, data);
}

}  // namespace outflank::report
