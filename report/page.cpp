// The page is a fixed template and one JSON object, from which web/'s scripts draw everything.

#include "report/page.h"

#include <nlohmann/json.hpp>

#include "arena/ladder.h"
#include "common/files.h"
#include "mcts/values.h"
#include "report/json_lines.h"
#include "report/network_probe.h"
#include "report/sample_games.h"

namespace outflank::report {
namespace {

// Evenly spaced lines, the last among them, so that a month's run makes no larger a page than an hour's.
nlohmann::json thinned(const nlohmann::json& lines) {
  constexpr std::size_t kMost = 600;
  if (lines.size() <= kMost) return lines;
  nlohmann::json kept;
  for (std::size_t i = 0; i < kMost; ++i) kept.push_back(lines[i * (lines.size() - 1) / (kMost - 1)]);
  return kept;
}

// The result of perfect play, where it is known, and the value that a perfect network would give the start.
nlohmann::json perfect_play(const model::Model& model) {
  if (!model.game.is_othello() || model.game.size > 8) return nullptr;
  const int margin = model.game.size == 4 ? -10 : model.game.size == 6 ? -4 : 0;
  return {{"margin", margin},
          {"value", rounded(mcts::Outcome{model.game.squares(), model.margin_weight}(margin))}};
}

std::string text_or_nothing(const std::filesystem::path& path) {
  return std::filesystem::exists(path) ? read_file(path) : "";
}

// The directory's own name, unless another of the runs shares it.
std::string run_name(const ReportedRun& run, std::span<const ReportedRun> runs) {
  const auto leaf = [](const ReportedRun& of) {
    return std::filesystem::absolute(of.directory / "").lexically_normal().parent_path().filename().string();
  };
  return std::ranges::count(runs, leaf(run), leaf) == 1 ? leaf(run) : run.directory.string();
}

nlohmann::json describe_run(const ReportedRun& run, double seconds) {
  const nlohmann::json metrics = read_json_lines(run.directory / kMetricsFile);
  nlohmann::json ratings = nlohmann::json::array();
  for (const nlohmann::json& line : metrics) {
    if (line.contains("elo")) ratings.push_back(line);
  }
  nlohmann::json probes = read_json_lines(run.directory / kProbesFile);
  if (probes.empty() || probes.back()["steps"] < run.totals.steps) {
    probes.push_back(probe_network(run.model, run.totals));
  }
  const Game& game = run.model.game;
  std::vector<std::string> seats;
  seats.reserve(game.players);
  for (Seat seat = 0; seat < game.players; ++seat) seats.push_back(seat_name(seat));
  return {{"game", {{"name", game.name()}, {"size", game.size}, {"seats", seats}}},
          {"version", text_or_nothing(run.directory / kVersionFile)},
          {"config", text_or_nothing(run.directory / kConfigFile)},
          {"metrics", thinned(metrics)},
          {"ratings", thinned(ratings)},
          {"opinions", probes},
          {"perfect", perfect_play(run.model)},
          {"samples", sample_games(run.model, seconds)}};
}

// Only a "<" can end a script element, and in JSON one can only stand in a string, where it has an escape.
std::string script_safe(const nlohmann::json& data) {
  std::string text;
  for (const char c : data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    text += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  }
  return text;
}

}  // namespace

std::string draw_page(std::span<const ReportedRun> runs, double seconds) {
  nlohmann::json data = {{"format", 1}, {"ladder_simulations", arena::kLadderSimulations}};
  for (const arena::LadderLevel& level : arena::ladder_levels())
    data["rungs"].push_back({{"name", level.player}, {"elo", level.elo}});
  for (const ReportedRun& run : runs) {
    data["runs"].push_back(describe_run(run, seconds));
    data["runs"].back()["name"] = run_name(run, runs);
  }
  constexpr std::string_view kMark = "{{data}}";
  std::string page = kPageTemplate;
  return page.replace(page.find(kMark), kMark.size(), script_safe(data));
}

}  // namespace outflank::report
