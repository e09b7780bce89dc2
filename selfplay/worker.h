#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "mcts/search.h"
#include "selfplay/sparring.h"
#include "selfplay/targets.h"

namespace outflank::selfplay {

// One thread's self-play. It takes a leaf from each of its games for a batch, so it needs no locks and no
// virtual loss, and a game's course depends on nothing but its own random stream and the network.
template <class Rules>
class Worker {
 public:
  using Game = SelfPlayGame<Rules>;

  Worker(outflank::Game game, const mcts::Outcome& outcome, mcts::SearchOptions search,
         const SelfPlayOptions& options)
      : game_(std::move(game)),
        rules_(game_),
        outcome_(outcome),
        search_options_(std::move(search)),
        options_(options),
        policy_(model::Encoding(game_).policy_size) {}

  // Call it before a round's first play(). The interrupt must last until the round's end.
  void begin_round(const Interrupt& interrupt) {
    interrupt_ = &interrupt;
    solver_ = std::make_unique<alphabeta::Solver>(
        alphabeta::SolverOptions{.table_megabytes = 1, .interrupt = &interrupt});
  }

  // Plays up to `moves` moves of each game, with `budget` simulations each, and sets the targets of those
  // that end. Each evaluator has a batch of its own, so that with two a GPU works on one while this thread
  // searches for the other.
  //
  // Returns the number of positions evaluated, or nothing if it was interrupted, which spoils the games.
  std::optional<std::int64_t> play(std::span<Game> games,
                                   std::span<const std::unique_ptr<model::Evaluator>> evaluators, int moves,
                                   int budget) {
    assign_slots(games, evaluators.size(), moves, budget);
    std::int64_t evaluated = 0;
    for (bool playing = true; std::exchange(playing, false);) {
      for (std::size_t index = 0; index < evaluators.size(); ++index) {
        auto& [simulations, slots] = groups_[index];
        evaluated += simulations.finish(*evaluators[index]);
        for (Slot& slot : slots) add_simulation(slot, simulations, budget);
        std::erase_if(slots, [](const Slot& slot) { return slot.moves_left == 0; });
        simulations.start(*evaluators[index]);
        playing = playing || !slots.empty();
      }
    }
    return finish_games(games) ? std::optional(evaluated) : std::nullopt;
  }

 private:
  // A game's place in a batch.
  struct Slot {
    Game* game;
    mcts::Search<Rules>* search;
    int moves_left;
  };

  // The games that share a batch.
  struct Group {
    mcts::Simulations<Rules> simulations;
    std::vector<Slot> slots;
  };

  // Trees last for one call of play(), so that a checkpoint need not hold them.
  void assign_slots(std::span<Game> games, std::size_t groups, int moves, int budget) {
    while (groups_.size() < groups)
      groups_.push_back({mcts::Simulations<Rules>(game_, search_options_.tree)});
    while (searches_.size() < games.size())
      searches_.emplace_back(rules_, outcome_, search_options_, options_.sparring_share > 0);
    for (std::size_t index = 0; index < games.size(); ++index) {
      if (games[index].state.is_over()) continue;
      searches_[index].forget();
      searches_[index].begin(games[index].state, budget);
      groups_[index % groups].slots.push_back({&games[index], &searches_[index], moves});
    }
  }

  // Plays on until the game has started a simulation, or has no moves left to make.
  void add_simulation(Slot& slot, mcts::Simulations<Rules>& simulations, int budget) {
    auto& [game, search, moves_left] = slot;
    while (!interrupt_->raised()) {
      if (search->add_simulation(simulations, game->random)) return;
      const std::span<float> policy = std::span(policy_).first(search->root().edge_count);
      const auto [move, value] = search->finish(static_cast<int>(game->plies.size()), game->random, policy);
      if (options_.sparring_share > 0)
        keep_clear_of_wipe_outs(rules_, game->state, value[game->state.to_move], policy);
      const std::optional<int> sparring = sparring_action(*game, rules_, options_.sparring_share);
      game->play_searched_move(rules_, sparring.value_or(move), value, policy,
                               sparring ? MoveSource::kSparring : MoveSource::kSearch);
      moves_left = game->state.is_over() ? 0 : moves_left - 1;
      if (moves_left == 0) return;
      search->begin(game->state, budget);
    }
    moves_left = 0;
  }

  // False if it was interrupted.
  bool finish_games(std::span<Game> games) {
    try {
      for (Game& game : games) {
        if (interrupt_->raised()) return false;
        if (game.state.is_over()) set_targets(game, rules_, outcome_, options_, *solver_);
      }
      return true;
    } catch (const alphabeta::SolveInterrupted&) {
      return false;
    }
  }

  outflank::Game game_;
  Rules rules_;
  mcts::Outcome outcome_;
  mcts::SearchOptions search_options_;
  SelfPlayOptions options_;
  const Interrupt* interrupt_ = nullptr;
  std::unique_ptr<alphabeta::Solver> solver_;

  std::deque<mcts::Search<Rules>> searches_;
  std::vector<Group> groups_;
  std::vector<float> policy_;
};

}  // namespace outflank::selfplay
