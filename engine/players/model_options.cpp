#include "engine/players/model_options.h"

#include <fmt/core.h>

#include "common/error.h"
#include "engine/skill.h"

namespace outflank::engine {
namespace {

template <class Options>
std::map<std::string, std::string> values_of(Options options) {
  Settings settings;
  options.declare(settings);
  return settings.values();
}

const std::map<std::string, std::string>& default_tuning() {
  static const auto kValues = values_of(alphabeta::Tuning());
  return kValues;
}

}  // namespace

void ModelPlayerOptions::declare(Settings& settings) {
  mcts.declare(settings);
  settings.choice("search", search, {"auto", "mcts", "alphabeta"}, "The kind of search");
  settings.number("depth", depth, 1, 256, "Alpha-beta: plies to look ahead");
  settings.number("nodes", nodes, 1, 1e15, "Alpha-beta: nodes a move");
  settings.flag("selective", selective, "Alpha-beta: prune unlikely lines, and solve the endgame early");
  settings.number("skill", skill, 1, kTopSkill, "Alpha-beta: a level for people to play against");
  tuning.declare(settings);
  settings.number("threads", threads, 1, 1024, "Threads for one search");
  settings.number("solve_empties", solve_empties, 0, 64, "The exact solver plays from this many empties");
}

void ModelPlayerOptions::check(const std::set<std::string>& given) {
  for (const std::string& key : given) {
    const std::string wanted = search_of(key);
    if (wanted == "auto") continue;
    if (search != "auto" && search != wanted)
      throw InputError(
          fmt::format("{} is for search={}, and the other options ask for {}", key, wanted, search));
    search = wanted;
  }
  if (mcts.simulations == 0 && mcts.seconds == 0 && solve_empties > 0)
    throw InputError("simulations=0 is the network alone, so it cannot have solve_empties");
  if (skill > 0 && (depth > 0 || nodes > 0 || mcts.seconds > 0))
    throw InputError("skill sets the limits of the search, so it cannot have depth, nodes or seconds");
}

std::string search_of(const std::string& key) {
  if (key == "seconds" || key == "memory_mb") return "auto";
  if (key == "depth" || key == "nodes" || key == "selective" || key == "skill") return "alphabeta";
  if (default_tuning().contains(key)) return "alphabeta";
  static const auto kMctsValues = values_of(mcts::PlayOptions());
  return kMctsValues.contains(key) ? "mcts" : "auto";
}

bool is_untuned(const ModelPlayerOptions& options, const std::string& key) {
  return default_tuning().contains(key) && default_tuning().at(key) == values_of(options.tuning).at(key);
}

}  // namespace outflank::engine
