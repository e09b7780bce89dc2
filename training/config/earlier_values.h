#pragma once

#include <array>
#include <utility>

namespace outflank::training {

// The defaults of a run that has no record of its own, so that it goes on as it began when they change.
inline constexpr auto kEarlierValues = std::to_array<std::pair<const char*, const char*>>({
    // Those of the first release, which recorded none.
    {"search.type", "gumbel"},
    {"search.simulations", "48"},
    {"search.first_simulations", "24"},
    {"search.exploration", "0.7"},
    {"search.fpu_reduction", "0.1"},
    {"search.max_weight", "0.25"},
    {"search.reuse_tree", "true"},
    {"search.considered_moves", "8"},
    {"search.q_scale", "0.5"},
    {"search.noise_alpha", "1"},
    {"search.noise_weight", "0.25"},
    {"search.sampled_plies", "20"},
    {"selfplay.games_per_thread", "256"},
    {"selfplay.batch_size", "32"},
    {"selfplay.moves_per_round", "0"},
    {"selfplay.random_plies", "12"},
    {"selfplay.td_lambda", "0.8"},
    {"selfplay.exact_empties", "10"},
    {"replay.reuse", "1.5"},
    {"replay.newest", "0.2"},
    {"replay.min_positions", "20000"},
    {"replay.max_positions", "4000000"},
    {"learner.batch_size", "1024"},
    {"learner.optimizer", "muon"},
    {"learner.rate", "0.004"},
    {"learner.embedding_rate", "0.005"},
    {"learner.weight_decay", "0.02"},
    {"learner.hold", "0.3"},
    {"learner.value_weight", "5"},
    {"learner.ownership_weight", "1"},
    // For each later key of the recipe or the network, the value that does as was done without it.
    {"learner.batch_per_thread", "0"},
    {"learner.embedding_decay", "0"},
    {"learner.factor_rate", "0"},
    {"learner.autograd", "false"},
    {"learner.close_focus", "0"},
    {"learner.phase_rate", "0.001"},
    {"model.global_pooling", "true"},
    {"model.phases", "1"},
    {"model.policy_skip", "false"},
    {"model.value_curve", "tanh"},
    {"replay.reanalyse", "0"},
    {"replay.symmetries", "true"},
    {"search.also_in_play", "false"},
    {"search.fast_simulations", "6"},
    {"search.full_share", "1"},
    {"search.proofs", "true"},
    {"selfplay.levelling_share", "0"},
    {"selfplay.openings", ""},
    {"selfplay.sparring_share", "0"},
});

}  // namespace outflank::training
