#include "training/config/config_file.h"

#include <fmt/core.h>

#include "common/error.h"
#include "model/load.h"
#include "training/checkpoint/run_directory.h"
#include "training/config/config_text.h"
#include "training/config/idle_keys.h"
#include "training/config/recipe.h"
#include "training/config/shipped_configs.h"
#include "training/start_from.h"

namespace outflank::training {
namespace {

records::Input open_config(const std::filesystem::path& path) {
  if (path.empty()) return records::Input(records::Input::Bytes{""});
  if (const auto shipped = shipped_config(path)) return records::Input(records::Input::Bytes{*shipped});
  if (std::error_code ignored;
      path != "-" && !path.has_parent_path() && !std::filesystem::exists(path, ignored)) {
    throw InputError(
        fmt::format("{} is neither a file nor a shipped config: {}", path.string(), shipped_config_names()));
  }
  return records::Input(path);
}

// Beside the recipe in RunConfig::defaults. A run of format 1 has neither, and so keeps its recipe for good.
constexpr const char* kFittedTo = "fitted_to";
constexpr const char* kEarlierGames = "earlier_games";

constexpr std::string_view kCommandLine = "--set";

class ConfigLoader {
 public:
  using Values = std::map<std::string, std::string>;

  ConfigLoader(std::filesystem::path path, Values base) : path_(std::move(path)), base_(std::move(base)) {}

  RunConfig load(const std::vector<std::string>& assignments) && {
    config_.apply(base_);
    records::Input input = open_config(path_);
    const auto lines = read_settings(input, path_.string(), settings_);
    const Values written = config_.values();
    for (const auto& [key, line] : lines) {
      // A run's own config.yaml lists every key, and names only those that are not its defaults.
      if (is_of_a_run() && base_.contains(key) && base_.at(key) == written.at(key)) continue;
      origins_[key] = fmt::format("{}:{}", path_.string(), line);
    }
    drop_default_seconds();
    const StopOptions before = config_.stop;
    for (const std::string& assignment : assignments) {
      assign(settings_, assignment);
      origins_[assignment.substr(0, assignment.find('='))] = kCommandLine;
    }
    resolve();
    drop_default_limits(before);
    refuse_idle_keys();
    fit_to_budget();
    return config_;
  }

 private:
  [[nodiscard]] bool is_of_a_run() const {
    return !base_.empty() && (path_.empty() || path_.filename() == RunDirectory::kConfig);
  }
  [[nodiscard]] bool is_assigned(const std::string& key) const {
    return origins_.contains(key) && origins_.at(key) == kCommandLine;
  }

  void resolve() {
    try {
      config_.game.resolve();
      config_.model.resolve(config_.game);
    } catch (const InputError& error) {
      const std::string message = error.what();  // it begins with the key
      const auto origin = origins_.find(message.substr(0, message.find(' ')));
      throw InputError(
          fmt::format("{}: {}", origin == origins_.end() ? path_.string() : origin->second, message));
    }
  }

  void drop_default_seconds() {
    const bool is_counted = config_.stop.games > 0 || config_.stop.steps > 0;
    if (is_counted && !origins_.contains("stop.seconds") && !is_of_a_run()) config_.stop.seconds = 0;
  }

  // The limits of a shipped config, or those that a run had, give way to a new kind on the command line.
  void drop_default_limits(const StopOptions& before) {
    drop_default_seconds();
    const StopOptions& stop = config_.stop;
    const bool has_new_kind = (stop.seconds > 0 && before.seconds == 0) ||
                              (stop.games > 0 && before.games == 0) || (stop.steps > 0 && before.steps == 0);
    if (!has_new_kind || !(is_of_a_run() || is_shipped_config(path_))) return;
    for (const char* const key : {"stop.seconds", "stop.games", "stop.steps"}) {
      if (!is_assigned(key)) settings_.set(key, "0");
    }
  }

  // A switch on the command line may leave some of a file's keys idle: that is what it is for.
  void refuse_idle_keys() const {
    const Values usual = RunConfig().values();
    const Values values = config_.values();
    for (const IdleKeys& idle : idle_keys(config_)) {
      for (const auto& [key, origin] : origins_) {
        if (!idle.has(key) || values.at(key) == usual.at(key)) continue;
        if (!is_assigned(key) && (is_assigned(idle.switched_by) || is_of_a_run() || is_shipped_config(path_)))
          continue;
        if (base_.contains(key) && base_.at(key) == values.at(key)) continue;
        throw InputError(
            fmt::format("{}: {} has no effect here; it acts only with {}", origin, key, idle.condition));
      }
    }
  }

  void set_unnamed(const Values& fitted) {
    for (const auto& [key, value] : fitted) {
      if (!origins_.contains(key)) settings_.set(key, value);
      if (is_recipe_key(key)) config_.defaults[key] = value;
    }
  }

  // A resumed run is fitted again only to new limits, so that another machine changes nothing.
  void fit_to_budget() {
    const StopOptions& stop = config_.stop;
    const std::string limits =
        fmt::format("{} seconds, {} games, {} steps", stop.seconds, stop.games, stop.steps);
    if (!base_.empty()) {
      config_.defaults = base_;
      std::erase_if(config_.defaults, [](const auto& entry) { return is_model_key(entry.first); });
      if (!base_.contains(kFittedTo) || base_.at(kFittedTo) == limits) return;
    } else {
      config_.defaults = RunConfig().values();
      std::erase_if(config_.defaults, [](const auto& entry) { return !is_recipe_key(entry.first); });
      config_.defaults[kEarlierGames] = fmt::format("{}", fit_network());
    }
    config_.defaults[kFittedTo] = limits;
    set_unnamed(fitting_recipe(config_, std::strtod(config_.defaults[kEarlierGames].c_str(), nullptr)));
  }

  // Returns the games that the run's first weights have learned from. `train` refuses a missing model.
  double fit_network() {
    const bool has_start = !config_.start_from.empty() && model::model_exists(config_.start_from);
    const std::optional<model::Weights> start =
        has_start ? std::optional(load_starting_model(config_.start_from, config_.game)) : std::nullopt;
    set_unnamed(fitting_network(config_, start ? &start->options : nullptr));
    return start && can_hold(config_.model, *start) ? games_behind(*start) : 0;
  }

  std::filesystem::path path_;
  Values base_;
  RunConfig config_;
  Settings settings_ = config_.settings();
  Values origins_;  // where each key was named
};

}  // namespace

RunConfig load_config(const std::filesystem::path& path, const std::vector<std::string>& assignments,
                      const std::map<std::string, std::string>& base) {
  return ConfigLoader(path, base).load(assignments);
}

}  // namespace outflank::training
