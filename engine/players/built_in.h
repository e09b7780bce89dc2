#pragma once

// The players that run in this process.

#include <memory>

#include "alphabeta/baseline/baseline.h"
#include "engine/players/player.h"

namespace outflank::engine {

std::unique_ptr<Player> random_player();

// Flips the most discs, and breaks ties at random.
std::unique_ptr<Player> greedy_player();

std::unique_ptr<Player> alphabeta_player(alphabeta::BaselineOptions options, const Interrupt& interrupt);
std::unique_ptr<Player> perfect_player(int threads, const Interrupt& interrupt);

// Searches with the model, and hands the last `solve_empties` squares to the solver.
std::unique_ptr<Player> model_player(const model::Model& model, const mcts::PlayOptions& options,
                                     int solve_empties, int threads, const Interrupt& interrupt);

}  // namespace outflank::engine
