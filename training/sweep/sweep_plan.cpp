#include "training/sweep/sweep_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>
#include <tuple>

#include "common/checksum.h"
#include "common/error.h"
#include "training/checkpoint/manifest.h"
#include "training/config/config_file.h"
#include "training/train.h"

namespace outflank::training {
namespace {

constexpr std::size_t kMostSweepRuns = 256;  // all of their models play in one tournament

struct VariedKey {
  std::string key;
  std::vector<std::string> values;
};

using ValueChoice = std::vector<int>;  // which value of each varied key

std::string without_spaces_around(const std::string& text) {
  const std::size_t first = std::min(text.find_first_not_of(' '), text.size());
  return text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

VariedKey parse_varied_key(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos)
    throw InputError(
        fmt::format("--vary takes KEY=A,B..., such as selfplay.td_lambda=0.8,1; not '{}'", text));
  VariedKey varied{without_spaces_around(text.substr(0, equals))};
  for (std::size_t start = equals + 1, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(',', start), text.size());
    varied.values.push_back(without_spaces_around(text.substr(start, end - start)));
  }
  if (varied.key == "seed") throw InputError("--vary seed: --seeds N gives each setting N seeds");
  if (varied.key.starts_with("game."))
    throw InputError(fmt::format("--vary {}: the runs play each other, so they need one game", varied.key));
  return varied;
}

std::vector<VariedKey> parse_varied_keys(const std::vector<std::string>& texts) {
  std::vector<VariedKey> keys;
  for (const std::string& text : texts) {
    VariedKey varied = parse_varied_key(text);
    if (std::ranges::count(keys, varied.key, &VariedKey::key) > 0)
      throw InputError(fmt::format("--vary {} is given twice; list its values together", varied.key));
    keys.push_back(std::move(varied));
  }
  return keys;
}

void check_size(std::size_t choices, const SweepOptions& options) {
  if (choices * options.configs.size() * options.seeds > kMostSweepRuns)
    throw InputError(fmt::format("this sweep has more than {} runs, which is the limit", kMostSweepRuns));
}

// The first has every key's first value.
std::vector<ValueChoice> value_choices(const std::vector<VariedKey>& keys, const SweepOptions& options) {
  std::vector<ValueChoice> choices = {ValueChoice(keys.size())};
  check_size(choices.size(), options);
  for (int key = 0; key < keys.size(); ++key) {
    const std::size_t bases = options.one_at_a_time ? 1 : choices.size();
    for (int value = 1; value < keys[key].values.size(); ++value) {
      for (std::size_t base = 0; base < bases; ++base) {
        ValueChoice choice = choices[base];
        choice[key] = value;
        choices.push_back(std::move(choice));
      }
      check_size(choices.size(), options);
    }
  }
  if (!options.one_at_a_time) std::ranges::sort(choices);
  return choices;
}

// The name itself if it is safe in a path. Any other gets its checksum, so that no two settings share a
// folder.
std::string setting_folder(const std::string& name) {
  constexpr std::size_t kLongest = 120;
  std::string folder = name.substr(0, kLongest);
  for (char& c : folder) {
    if (c == ' ') c = ',';
    if (std::isalnum(static_cast<unsigned char>(c)) == 0 &&
        std::string_view("=,._+-").find(c) == std::string::npos)
      c = '%';
  }
  const bool changed = name.size() > kLongest || folder.find('%') != std::string::npos;
  return changed ? fmt::format("{}-{:08x}", folder, extend_crc32(0, name)) : folder;
}

// The file's own name, unless another of the sweep's configs has it too.
std::string config_name(const std::string& config, const SweepOptions& options) {
  const auto stem = [](const std::string& path) { return std::filesystem::path(path).stem().string(); };
  return std::ranges::count(options.configs, stem(config), stem) == 1 ? stem(config) : config;
}

// The scaling plot is of the checkpoints that the runs keep, and a short run would keep only its last. So
// unless its config says how often to save, a run saves about sixteen times.
RunConfig load_sweep_config(const std::string& path, const std::vector<std::string>& assignments) {
  constexpr double kSaves = 16;
  constexpr double kGamesASecond = 1000;  // roughly, for the fastest networks
  const StopOptions stop = load_config(path, assignments).stop;
  const double seconds = stop.games > 0 ? static_cast<double>(stop.games) / kGamesASecond : stop.seconds;
  const double usual = CheckpointOptions().every_seconds;
  const double every = seconds > 0 ? std::clamp(std::round(seconds / kSaves), 1.0, usual) : usual;
  return load_config(path, assignments, {{"checkpoint.every_seconds", fmt::format("{}", every)}});
}

SweepSetting plan_setting(const std::string& path, const std::vector<VariedKey>& keys,
                          const ValueChoice& choice, const SweepOptions& options) {
  std::vector<std::string> assignments = options.assignments;
  for (int key = 0; key < keys.size(); ++key)
    assignments.push_back(keys[key].key + "=" + keys[key].values[choice[key]]);
  RunConfig config = load_sweep_config(path, assignments);

  SweepSetting setting;
  if (options.configs.size() > 1) {
    setting.name = config_name(path, options);
    setting.values.emplace_back("config", setting.name);
  }
  const std::map<std::string, std::string> resolved = config.values();
  for (int key = 0; key < keys.size(); ++key) {
    const std::string& value = resolved.at(keys[key].key);
    setting.values.emplace_back(keys[key].key, value);
    if (!options.one_at_a_time || choice[key] > 0)
      setting.name += fmt::format("{}{}={}", setting.name.empty() ? "" : " ", keys[key].key, value);
  }
  if (setting.name.empty()) setting.name = "base";
  for (int i = 0; i < options.seeds; ++i, ++config.seed) {
    setting.runs.push_back(
        {options.directory / setting_folder(setting.name) / fmt::format("seed-{}", config.seed), config});
  }
  return setting;
}

// The config that the run was last started with. Empty if there is none yet, or if train must repair it
// first.
std::map<std::string, std::string> stored_config(const SweepRun& run) {
  try {
    const Manifest manifest = Manifest::read(run.directory);
    if (manifest.saves > 0) return manifest.config;
  } catch (const InputError&) {
    return {};
  }
  return {};
}

// Another number of threads gives other weights, so a sweep that has begun keeps the number it began with.
void choose_threads(SweepPlan& plan, const SweepOptions& options) {
  int each = std::max(1, options.threads / std::max(1, options.jobs));
  for (const SweepSetting& setting : plan.settings) {
    for (const SweepRun& run : setting.runs) {
      if (run.config.threads > 0) continue;
      if (const auto stored = stored_config(run); stored.contains("threads") && stored.at("threads") != "0")
        each = std::stoi(stored.at("threads"));
    }
  }
  int most = 1;
  for (SweepSetting& setting : plan.settings) {
    for (SweepRun& run : setting.runs) {
      if (run.config.threads == 0) run.config.threads = each;
      most = std::max(most, run.config.threads);
    }
  }
  const int fitting = std::max(1, options.threads / most);
  plan.jobs = options.jobs > 0 ? std::min(options.jobs, fitting) : fitting;
}

void check_sweep_run(const SweepRun& run) {
  const std::map<std::string, std::string> values = run.config.values();
  if (std::ranges::none_of(values, [](const auto& entry) {
        return entry.first.starts_with("stop.") && entry.second != "0";
      })) {
    throw InputError("a sweep's runs must end: set stop.seconds or stop.games");
  }
  for (const auto& [key, before] : stored_config(run)) {
    const std::string section = key.substr(0, key.find('.'));
    const bool may_change =
        std::set<std::string>{"stop", "checkpoint", "report", "ladder", "device"}.contains(section);
    if (may_change || !values.contains(key) || values.at(key) == before) continue;
    throw InputError(fmt::format("{} holds a run with {} {} (not {}); choose another --dir",
                                 run.directory.string(), key, before, values.at(key)));
  }
  check_can_train(run.config, run.directory, Ranks::alone());
}

std::vector<RunConfig> load_configs(const SweepOptions& options, const std::vector<VariedKey>& keys) {
  std::vector<RunConfig> configs;
  for (const std::string& path : options.configs) {
    if (path == "-") throw InputError("a sweep reads its config once for each setting, so it needs a file");
    if (std::ranges::count(options.configs, path) > 1)
      throw InputError(fmt::format("{} is given twice; --seeds N gives each config N runs", path));
    configs.push_back(plan_setting(path, keys, ValueChoice(keys.size()), options).runs.front().config);
    if (configs.back().game == configs.front().game) continue;
    throw InputError(
        fmt::format("the runs play each other, so they need one game, but {} has {} and {} has {}",
                    options.configs.front(), configs.front().game.name(), path, configs.back().game.name()));
  }
  return configs;
}

// Whether two configs are one recipe, given different times.
bool differ_only_in_time(RunConfig a, const RunConfig& b) {
  a.stop.seconds = b.stop.seconds;
  a.checkpoint = b.checkpoint;
  return a.values() == b.values();
}

// Different recipes are compared at equal time, so configs that only a clock limits all get the shortest of
// their times. Returns what the user should know of the budgets.
std::string share_budget(const std::vector<RunConfig>& configs, SweepOptions& options) {
  const auto budget = [](const RunConfig& it) {
    return std::tie(it.stop.seconds, it.stop.games, it.stop.steps);
  };
  const auto all = [&](const auto& holds) { return std::ranges::all_of(configs, holds); };
  if (all([&](const RunConfig& it) { return budget(it) == budget(configs.front()); })) return "";
  if (!all([](const RunConfig& it) {
        return it.stop.seconds > 0 && it.stop.games == 0 && it.stop.steps == 0;
      }) ||
      all([&](const RunConfig& it) { return differ_only_in_time(it, configs.front()); })) {
    return "The configs have different budgets.";
  }
  const double shortest = std::ranges::min(configs, {}, budget).stop.seconds;
  options.assignments.push_back(fmt::format("stop.seconds={}", shortest));
  return fmt::format("Every run has {} seconds, the shortest of the configs' times.", shortest);
}

}  // namespace

SweepPlan plan_sweep(SweepOptions options) {
  const std::vector<VariedKey> keys = parse_varied_keys(options.varied);
  const std::vector<ValueChoice> choices = value_choices(keys, options);
  SweepPlan plan{.remark = share_budget(load_configs(options, keys), options)};
  for (const std::string& config : options.configs) {
    for (const ValueChoice& choice : choices) {
      SweepSetting setting = plan_setting(config, keys, choice, options);
      if (std::ranges::count(plan.settings, setting.values, &SweepSetting::values) > 0)
        throw InputError(fmt::format("--vary gives the same setting twice: {}", setting.name));
      plan.settings.push_back(std::move(setting));
    }
  }
  if (plan.settings.size() * options.seeds < 2) throw InputError("a sweep needs at least two runs");
  choose_threads(plan, options);
  for (const SweepSetting& setting : plan.settings) {
    for (const SweepRun& run : setting.runs) check_sweep_run(run);
  }
  return plan;
}

}  // namespace outflank::training
