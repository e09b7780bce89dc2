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
      : rules_(game.size),
        outcome_(outcome),
        search_options_(std::move(search)),
        options_(options),
        solver_({.table_megabytes = 1}),
        batch_(game),
        policy_(game.squares()) {}

  // Plays up to `moves` moves of each game, and sets the targets of those that end. Returns the number of
  // positions evaluated.
  std::int64_t play(std::span<Game> games, Evaluator& evaluator, int moves, int simulations) {
    // Trees last for one call, so that a checkpoint need not hold them.
    while (searches_.size() < games.size()) searches_.emplace_back(rules_, outcome_, search_options_);
    for (std::size_t index = 0; index < games.size(); ++index) {
      searches_[index].forget();
      if (!games[index].state.is_over()) tables_.push_back({&games[index], &searches_[index], moves});
    }
    for (const Table& table : tables_) table.search->begin(table.game->state, simulations);

    std::int64_t evaluated = 0;
    while (true) {
      batch_.clear();
      for (Table& table : tables_) add_leaf(table, simulations);
      std::erase_if(tables_, [](const Table& table) { return table.moves_left == 0; });
      if (tables_.empty()) break;
      evaluator.evaluate(batch_);
      for (const Table& table : tables_) table.search->take_evaluation(batch_);
      evaluated += batch_.size();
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

  // Plays on until the game needs the network, or has no moves left to make.
  void add_leaf(Table& table, int simulations) {
    auto& [game, search, moves_left] = table;
    while (!search->add_leaf(batch_, game->random)) {
      const std::span<float> policy = std::span(policy_).first(search->root().edge_count);
      const auto [move, value] = search->finish(static_cast<int>(game->plies.size()), game->random, policy);
      game->play_searched_move(rules_, move, value, policy);
      moves_left = game->state.is_over() ? 0 : moves_left - 1;
      if (moves_left == 0) return;
      search->begin(game->state, simulations);
    }
  }

  Rules rules_;
  Outcome outcome_;
  SearchOptions search_options_;
  SelfPlayOptions options_;
  Solver solver_;
  Batch batch_;
  std::deque<Search<Rules>> searches_;
  std::vector<Table> tables_;
  std::vector<float> policy_;
};

}  // namespace outflank
