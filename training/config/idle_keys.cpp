#include "training/config/idle_keys.h"

#include <algorithm>

namespace outflank::training {

bool IdleKeys::has(const std::string& key) const {
  return std::ranges::any_of(
      keys, [&](const std::string& own) { return own.ends_with('.') ? key.starts_with(own) : key == own; });
}

std::vector<IdleKeys> idle_keys(const RunConfig& config) {
  std::vector<IdleKeys> idle;
  const auto need = [&](bool holds, const std::string& key, const std::string& value,
                        std::vector<std::string> keys) {
    if (!holds) idle.push_back({std::move(keys), key, key + " " + value});
  };
  const model::ModelOptions& network = config.model;
  need(network.type == "resnet", "model.type", "resnet",
       {"model.blocks", "model.channels", "model.global_pooling"});
  need(network.type == "pattern", "model.type", "pattern",
       {"model.embedding", "model.hidden", "model.layers", "model.phases", "model.policy_skip",
        "learner.autograd", "learner.embedding_rate", "learner.embedding_decay", "learner.factor_rate",
        "learner.phase_rate"});
  need(network.phases > 1, "model.phases", "above 1", {"learner.phase_rate"});
  need(config.learner.optimizer == "muon", "learner.optimizer", "muon", {"learner.phase_rate"});

  need(config.data.batch_share() < 1, "data.share", "below 1",
       {"search.", "selfplay.", "teacher.", "replay.reuse", "replay.reanalyse", "replay.newest",
        "replay.min_positions", "replay.max_positions"});
  need(config.search.type == "gumbel", "search.type", "gumbel",
       {"search.considered_moves", "search.q_scale"});
  need(config.search.type == "puct", "search.type", "puct",
       {"search.noise_alpha", "search.noise_weight", "search.sampled_plies"});
  need(config.search.noise_weight > 0, "search.noise_weight", "above 0", {"search.noise_alpha"});
  need(config.search.full_share < 1, "search.full_share", "below 1", {"search.fast_simulations"});
  need(config.game.traits().has_solver, "game.variant", "othello or reversi",
       {"selfplay.exact_empties", "replay.reanalyse"});
  need(config.game.players == 2, "game.players", "2",
       {"selfplay.sparring_share", "selfplay.levelling_share"});

  need(!config.data.files.empty(), "data.files", "naming a file", {"data.share", "data.held_out"});
  need(!config.start_from.empty(), "start_from", "naming a model", {"teacher.share"});
  return idle;
}

}  // namespace outflank::training
