#include "training/config/config.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "common/error.h"
#include "model/torch/device.h"
#include "records/text.h"

namespace outflank::training {
namespace {

constexpr double kForever = 1e9;  // seconds

std::string yaml_scalar(const std::string& text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '/' || c == '+' || c == '-' || c == '_';
  };
  const bool special = text.empty() || text == "-" || text == "null" || text == "Null" || text == "NULL";
  if (!special && std::ranges::all_of(text, plain)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted.append(c == '\'' ? 2 : 1, c);
  return quoted + "'";
}

std::string yaml_list(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : ", ") + yaml_scalar(item);
  return "[" + text + "]";
}

}  // namespace

void StopOptions::declare(Settings& settings) {
  settings.number("seconds", seconds, 0, kForever,
                  "Wall time of the whole run, resumes included; 0 is no limit. The default gives way to any "
                  "other limit.");
  settings.number(
      "games", games, 0, 1e15,
      "Games of the whole run; 0 is no limit. With a limit the schedules follow games, not the clock, "
      "and the run repeats exactly.");
  settings.number(
      "steps", steps, 0, 1e15,
      "Steps of the learner in the whole run; 0 is no limit. The schedules follow it as they do games.");
}

void TeacherOptions::declare(Settings& settings) {
  settings.number(
      "share", share, 0, 1,
      "The part of the run in which a `start_from` model of another network plays the games. A run "
      "without a limit counts as 100,000 games.");
}

void BatchScaling::declare(Settings& settings) {
  settings.number(
      "batch_per_thread", batch_per_thread, 0, 65'536,
      "Raises the batch to this many positions for each thread of the whole job, so that many cores "
      "stay busy.");
}

int BatchScaling::batch_size(int least, int threads) const {
  constexpr std::int64_t kMost = 65'536;  // learner.batch_size's own limit
  return std::max(least, static_cast<int>(std::min(kMost, std::int64_t{batch_per_thread} * threads)));
}

void CheckpointOptions::declare(Settings& settings) {
  settings.number("every_seconds", every_seconds, 0, kForever,
                  "Time between saves; 0 saves after every round.");
  settings.number("keep", keep, 1, 1e6, "The newest checkpoints to keep, besides the milestones.");
  settings.number(
      "milestone_growth", milestone_growth, 0, 1000,
      "A checkpoint is a milestone, and is never pruned, if the games have grown by this part since the last "
      "one. With 0, only the checkpoint that ends a budget is.");
}

void ReportOptions::declare(Settings& settings) {
  settings.number("every_seconds", every_seconds, 0, kForever, "Time between lines of `metrics.jsonl`.");
  settings.number("sample_every_games", sample_every_games, 0, 1e9,
                  "One self-play game in this many goes into `games.ggf` (`games.pgn` for other games than "
                  "Othello); 0 is none.");
}

void LadderOptions::declare(Settings& settings) {
  settings.number("every_seconds", every_seconds, 0, kForever,
                  "The longest time between points of the learning curve.");
  settings.number("time_share", time_share, 0, 0.1,
                  "The most of the run's time that the curve and the final rating take; 0 is neither.");
  settings.number("closing_games", closing_games, 0, 10'000,
                  "The most games of the match that ends a run; 0 is no match.");
}

Settings RunConfig::settings() {
  Settings all;
  all.number("seed", seed, 0, 9e15, "Decides every random choice.");
  all.number("threads", threads, 0, 1024,
             "0 is one for each core, within the CPU affinity and any container's quota.");
  all.add({"device", model::kDeviceNames,
           "Where the network learns, and where a resnet also plays; `auto` is a GPU if there is one.",
           [this] { return device; },
           [this](std::string_view text) {
             const std::string name = lower_case(text);
             if (model::is_device_name(name)) device = name;
             return model::is_device_name(name);
           }});
  all.text("start_from", start_from, "a path",
           "A model of the same game, whose weights a new run starts from. One that the run's network cannot "
           "hold teaches it instead; see `teacher.share`.");
  all.section("game", game);
  all.section("model", model);
  all.section("search", search);
  all.section("selfplay", selfplay);
  all.section("replay", replay);
  all.section("learner", learner);
  all.section("learner", scaling);
  all.section("data", data);
  all.section("teacher", teacher);
  all.section("stop", stop);
  all.section("checkpoint", checkpoint);
  all.section("report", report);
  all.section("ladder", ladder);
  return all;
}

std::map<std::string, std::string> RunConfig::values() const {
  RunConfig copy = *this;
  return copy.settings().values();
}

void RunConfig::apply(const std::map<std::string, std::string>& values) {
  const Settings all = settings();
  for (const Settings::Entry& entry : all.entries()) {
    if (values.contains(entry.key)) all.set(entry.key, values.at(entry.key));
  }
}

std::string RunConfig::to_yaml() const {
  RunConfig copy = *this;
  const Settings all = copy.settings();
  std::string text;
  std::string open_section;
  for (const Settings::Entry& entry : all.entries()) {
    const std::size_t dot = entry.key.find('.');
    const std::string section = dot == std::string::npos ? "" : entry.key.substr(0, dot);
    if (section != open_section) text += section + ":\n";
    open_section = section;
    text += fmt::format("{}{}: {}\n", section.empty() ? "" : "  ", entry.key.substr(dot + 1),
                        entry.key == "data.files" ? yaml_list(data.files) : yaml_scalar(entry.get()));
  }
  return text;
}

std::string RunConfig::conflicts_with(const std::map<std::string, std::string>& other) const {
  std::string text;
  for (const auto& [key, value] : values()) {
    const bool fixed = key.starts_with("game.") || is_model_key(key) || key == "seed";
    if (!fixed || !other.contains(key) || other.at(key) == value) continue;
    text += fmt::format("{}{} {} (not {})", text.empty() ? "" : ", ", key, other.at(key), value);
  }
  return text;
}

}  // namespace outflank::training
