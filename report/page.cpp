#include "report/page.h"

#include <nlohmann/json.hpp>

#include "common/files.h"
#include "report/json_lines.h"
#include "report/network_probe.h"
#include "report/page_template.h"
#include "report/sample_games.h"

namespace outflank::report {
namespace {

// The result of perfect play, where it is known, and the value that a perfect network would give the start.
nlohmann::json perfect_play(const model::Model& model) {
  if (!model.game.is_othello() || model.game.size > 8) return nullptr;
  const int margin = model.game.size == 4 ? -10 : model.game.size == 6 ? -4 : 0;
  return {{"margin", margin}, {"value", rounded(model.scale.value(Score{margin}))}};
}

std::string text_or_nothing(const std::filesystem::path& path) {
  return std::filesystem::exists(path) ? read_file(path) : "";
}

nlohmann::json describe_run(const ReportedRun& run, const RunRatings& ratings, double seconds) {
  nlohmann::json probes = read_json_lines(run.directory / kProbesFile);
  if (probes.empty() || probes.back()["steps"] < run.totals.steps) {
    probes.push_back(probe_network(run.model, run.totals));
  }
  const Game& game = run.model.game;
  std::vector<std::string> seats;
  seats.reserve(game.players);
  for (Seat seat = 0; seat < game.players; ++seat) seats.push_back(seat_name(seat));
  nlohmann::json closing_match;
  if (const auto& match = ratings.closing_match; match && match->games > 0)
    closing_match = {{"opponent", match->opponent}, {"games", match->games}, {"score", match->score}};
  return {{"game", {{"name", game.name()}, {"size", game.size}, {"seats", seats}}},
          {"version", text_or_nothing(run.directory / kVersionFile)},
          {"config", text_or_nothing(run.directory / kConfigFile)},
          {"has_final_rating", ratings.ends_with_final},
          {"closing_match", closing_match},
          {"probes", probes},
          {"perfect", perfect_play(run.model)},
          {"samples", sample_games(run.model, seconds)}};
}

Curve curve_of(const std::filesystem::path& directory, const RunRatings& ratings,
               std::span<const std::filesystem::path> all, std::size_t most_lines) {
  const std::string name = directory_name(directory);
  return {std::ranges::count(all, name, directory_name) == 1 ? name : directory.string(),
          lines_of_run(directory, ratings, most_lines)};
}

}  // namespace

std::vector<Curve> curves_of(std::span<const std::filesystem::path> directories) {
  std::vector<Curve> curves;
  for (const std::filesystem::path& directory : directories)
    curves.push_back(curve_of(directory, RunRatings::read_or_none(directory), directories, SIZE_MAX));
  return curves;
}

std::string draw_page(std::span<const ReportedRun> runs, double seconds) {
  constexpr std::size_t kMostLines = 600;  // so that a month's run makes no larger a page than an hour's
  std::vector<std::filesystem::path> directories(runs.size());
  std::ranges::transform(runs, directories.begin(), &ReportedRun::directory);
  nlohmann::json data = {{"format", 1}};
  std::vector<Curve> curves;
  for (const ReportedRun& run : runs) {
    const RunRatings ratings = RunRatings::read_or_none(run.directory);
    const Curve& curve = curves.emplace_back(curve_of(run.directory, ratings, directories, kMostLines));
    data["runs"].push_back(describe_run(run, ratings, seconds));
    data["runs"].back().update({{"name", curve.name}, {"lines", curve.lines}});
  }
  return fill_page(kRunPageTemplate, std::move(data), curves);
}

}  // namespace outflank::report
