#pragma once

#include <deque>
#include <span>
#include <vector>

#include "mcts/search.h"
#include "selfplay/targets.h"

namespace outflank {

// One thread's self-play. It takes a leaf from each of its games for a batch, so it needs no locks and no
// virtual loss, and a game's course depends on nothing but its own random stream and the network.
template <class Rules>
class Worker {
 public:
  using Game = SelfPlayGame<Rules>;

  Worker(const outflank::Game& game, const Outcome& outcome, SearchOptions search,
         const SelfPlayOptions& options)
      : rules_(game),
        outcome_(outcome),
        search_options_(std::move(search)),
        options_(options),
        solver_({.table_megabytes = 1}),
        simulations_(game, search_options_.tree),
        policy_(Encoding(game).policy_size) {}

  // Plays up to `moves` moves of each game, with `budget` simulations each, and sets the targets of those
  // that end. Returns the number of positions evaluated.
  std::int64_t play(std::span<Game> games, Evaluator& evaluator, int moves, int budget) {
    // Trees last for one call, so that a checkpoint need not hold them.
    while (searches_.size() < games.size()) searches_.emplace_back(rules_, outcome_, search_options_);
    for (std::size_t index = 0; index < games.size(); ++index) {
      searches_[index].forget();
      if (!games[index].state.is_over()) tables_.push_back({&games[index], &searches_[index], moves});
    }
    for (const Table& table : tables_) table.search->begin(table.game->state, budget);

    std::int64_t evaluated = 0;
    while (!tables_.empty()) {
      for (Table& table : tables_) add_simulation(table, budget);
      std::erase_if(tables_, [](const Table& table) { return table.moves_left == 0; });
      evaluated += simulations_.run(evaluator);
    }
    for (Game& game : games) {
      if (game.state.is_over()) set_targets(game, rules_, outcome_, options_, solver_);
    }
    return evaluated;
  }

 private:
  struct Table {
    Game* game;
    Search<Rules>* search;
    int moves_left;
  };

  // Plays on until the game has started a simulation, or has no moves left to make.
  void add_simulation(Table& table, int budget) {
    auto& [game, search, moves_left] = table;
    while (!search->add_simulation(simulations_, game->random)) {
      const std::span<float> policy = std::span(policy_).first(search->root().edge_count);
      const auto [move, value] = search->finish(static_cast<int>(game->plies.size()), game->random, policy);
      game->play_searched_move(rules_, move, value, policy);
      moves_left = game->state.is_over() ? 0 : moves_left - 1;
      if (moves_left == 0) return;
      search->begin(game->state, budget);
    }
  }

  Rules rules_;
  Outcome outcome_;
  SearchOptions search_options_;
  SelfPlayOptions options_;
  Solver solver_;
  Simulations<Rules> simulations_;
  std::deque<Search<Rules>> searches_;
  std::vector<Table> tables_;
  std::vector<float> policy_;
};

}  // namespace outflank
