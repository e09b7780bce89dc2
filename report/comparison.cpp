#include "report/comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "arena/stats/verdict.h"
#include "report/curves.h"

namespace outflank::report {
namespace {

nlohmann::ordered_json run_json(const Comparison::Run& run) {
  nlohmann::ordered_json line = {{"seed", run.seed}, {"run_dir", run.directory}};
  if (!run.failure.empty()) {
    line["failure"] = run.failure;
    return line;
  }
  const Comparison::Checkpoint& last = run.checkpoints.back();
  line.update({{"games", last.games}, {"seconds", last.seconds}, {"elo", last.elo.value}});
  for (const auto& [games, steps, seconds, elo, games_played] : run.checkpoints) {
    line["checkpoints"].push_back({{"games", games},
                                   {"steps", steps},
                                   {"seconds", seconds},
                                   {"tournament_elo", elo.value},
                                   {"tournament_elo_low", elo.low},
                                   {"tournament_elo_high", elo.high},
                                   {"tournament_games", games_played}});
  }
  return line;
}

// Such as "Worse than base: a (-171 Elo); b (-90 Elo).", if any setting has this verdict.
std::optional<std::string> verdict_sentence(const std::vector<Comparison::Setting>& settings,
                                            arena::Verdict verdict, const char* opening) {
  std::vector<std::string> names;
  for (const Comparison::Setting& setting : settings) {
    if (setting.lead && arena::verdict_of(*setting.lead) == verdict)
      names.push_back(fmt::format("{} ({:+.0f} Elo)", setting.name, setting.lead->value));
  }
  if (names.empty()) return std::nullopt;
  return fmt::format("{} {}: {}.", opening, settings.front().name, fmt::join(names, "; "));
}

}  // namespace

int Comparison::Setting::finished_runs() const {
  return static_cast<int>(std::ranges::count(runs, "", &Run::failure));
}

nlohmann::ordered_json Comparison::Setting::json() const {
  nlohmann::ordered_json line = {{"name", name}, {"settings", nlohmann::ordered_json::object()}};
  for (const auto& [key, value] : values) line["settings"][key] = value;
  line["runs"] = finished_runs();
  if (elo) line.update({{"elo", elo->value}, {"elo_low", elo->low}, {"elo_high", elo->high}});
  if (lead) {
    line.update({{"lead", lead->value},
                 {"lead_low", lead->low},
                 {"lead_high", lead->high},
                 {"verdict", arena::verdict_name(arena::verdict_of(*lead))}});
  }
  for (const Run& run : runs) line["seeds"].push_back(run_json(run));
  return line;
}

std::string Comparison::conclusion() const {
  if (std::ranges::count_if(settings, [](const Setting& setting) { return setting.elo.has_value(); }) < 2)
    return "There are no two settings to compare.";
  const auto strongest = std::ranges::find_if(settings, &Setting::is_strongest);
  std::vector<std::string> sentences;
  if (strongest != settings.end()) sentences.push_back(strongest->name + " is the strongest.");
  for (const auto& [verdict, opening] : {std::pair(arena::Verdict::kBetter, "Better than"),
                                         {arena::Verdict::kWorse, "Worse than"},
                                         {arena::Verdict::kUndecided, "Undecided against"}}) {
    if (const auto sentence = verdict_sentence(settings, verdict, opening)) sentences.push_back(*sentence);
  }
  if (!settings.front().elo) sentences.push_back("No run of " + settings.front().name + " finished.");
  if (std::ranges::max(settings, {}, &Setting::finished_runs).finished_runs() == 1)
    sentences.emplace_back("That is of these single runs: other seeds may rank their settings otherwise.");
  if (!remark.empty()) sentences.push_back(remark);
  return fmt::to_string(fmt::join(sentences, " "));
}

std::string Comparison::csv() const {
  std::string text = "setting,seed,games,seconds,elo,setting_elo,setting_elo_low,setting_elo_high";
  for (const auto& [key, value] : settings.front().values) text += "," + key;
  text += '\n';
  for (const Setting& setting : settings) {
    for (const Run& run : setting.runs) {
      if (!run.failure.empty() || !setting.elo) continue;
      const Checkpoint& last = run.checkpoints.back();
      text += fmt::format("{},{},{},{:.1f},{:.1f},{:.1f},{:.1f},{:.1f}", csv_text(setting.name), run.seed,
                          last.games, last.seconds, last.elo.value, setting.elo->value, setting.elo->low,
                          setting.elo->high);
      for (const auto& [key, value] : setting.values) text += "," + csv_text(value);
      text += '\n';
    }
  }
  return text;
}

nlohmann::ordered_json Comparison::json() const {
  nlohmann::ordered_json content = {{"format", 1},
                                    {"game", game},
                                    {"player_options", player_options},
                                    {"games_each", games_each},
                                    {"conclusion", conclusion()}};
  for (const Setting& setting : settings) content["settings"].push_back(setting.json());
  return content;
}

}  // namespace outflank::report
