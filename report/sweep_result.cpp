#include "report/sweep_result.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/curves.h"

namespace outflank::report {

int SweepResult::Setting::finished_runs() const {
  return static_cast<int>(std::ranges::count(runs, "", &Run::failure));
}

nlohmann::ordered_json SweepResult::Setting::json() const {
  nlohmann::ordered_json line = {{"name", name}, {"settings", nlohmann::ordered_json::object()}};
  for (const auto& [key, value] : values) line["settings"][key] = value;
  line["runs"] = finished_runs();
  if (elo) line.update({{"elo", elo->value}, {"elo_low", elo->low}, {"elo_high", elo->high}});
  if (lead) line.update({{"lead", lead->value}, {"lead_low", lead->low}, {"lead_high", lead->high}});
  for (const Run& run : runs) {
    nlohmann::ordered_json seed = {{"seed", run.seed}, {"run_dir", run.directory}};
    if (run.failure.empty()) {
      seed.update({{"games", run.games}, {"seconds", run.seconds}, {"elo", run.elo}});
    } else {
      seed["failure"] = run.failure;
    }
    line["seeds"].push_back(std::move(seed));
  }
  return line;
}

std::string SweepResult::conclusion() const {
  std::vector<Setting> rated = settings;
  std::erase_if(rated, [](const Setting& setting) { return !setting.elo; });
  if (rated.size() < 2) return "There are no two settings to compare.";
  const Setting& best = *std::ranges::max_element(rated, {}, [](const Setting& it) { return it.elo->value; });
  std::vector<std::string> level;
  for (const Setting& other : rated) {
    if (&other != &best && other.elo->high >= best.elo->low) level.push_back(other.name);
  }
  std::string text =
      level.empty() ? fmt::format("{} is ahead, and its interval is clear of every other.", best.name)
                    : fmt::format("{} has the highest mean, but the intervals do not separate it from {}.",
                                  best.name, fmt::join(level, "; "));
  if (std::ranges::count(rated, 1, &Setting::finished_runs) > 0)
    text += " The interval of a single run leaves out the spread between seeds, and so is too narrow.";
  return text;
}

std::string SweepResult::csv() const {
  std::string text = "setting,seed,games,seconds,elo,setting_elo,setting_elo_low,setting_elo_high";
  for (const auto& [key, value] : settings.front().values) text += "," + key;
  text += '\n';
  for (const Setting& setting : settings) {
    for (const Run& run : setting.runs) {
      if (!run.failure.empty() || !setting.elo) continue;
      text += fmt::format("{},{},{},{:.1f},{:.1f},{:.1f},{:.1f},{:.1f}", csv_text(setting.name), run.seed,
                          run.games, run.seconds, run.elo, setting.elo->value, setting.elo->low,
                          setting.elo->high);
      for (const auto& [key, value] : setting.values) text += "," + csv_text(value);
      text += '\n';
    }
  }
  return text;
}

nlohmann::ordered_json SweepResult::json() const {
  nlohmann::ordered_json content = {{"format", 1},
                                    {"game", game},
                                    {"player_options", player_options},
                                    {"games_each", games_each},
                                    {"conclusion", conclusion()}};
  for (const Setting& setting : settings) content["settings"].push_back(setting.json());
  return content;
}

}  // namespace outflank::report
