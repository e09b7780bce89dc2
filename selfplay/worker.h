#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "mcts/search.h"
#include "selfplay/levelling.h"
#include "selfplay/sparring.h"
#include "selfplay/targets.h"

namespace outflank::selfplay {

// One thread's self-play. It takes a leaf from each of its games for a batch, so it needs no locks and no
// virtual loss, and a game's course depends on nothing but its own random stream and the network.
template <class Rules>
class Worker {
 public:
  using Game = SelfPlayGame<Rules>;

  Worker(outflank::Game game, model::ValueScale scale, mcts::SearchOptions search,
         const SelfPlayOptions& options)
      : game_(std::move(game)),
        rules_(game_),
        scale_(std::move(scale)),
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
    bool is_full = true;  // whether this move has the whole budget
  };

  // The games that share a batch.
  struct Group {
    mcts::Simulations<Rules> simulations;
    std::vector<Slot> slots;
  };

  // Trees last for one call of play(), so that a checkpoint need not hold them.
  void assign_slots(std::span<Game> games, std::size_t groups, int moves, int budget) {
    while (groups_.size() < groups)
      groups_.push_back({mcts::Simulations<Rules>(game_, search_options_.tree.on_scale(scale_))});
    while (searches_.size() < games.size())
      searches_.emplace_back(rules_, scale_, search_options_, options_.sparring_share > 0);
    for (std::size_t index = 0; index < games.size(); ++index) {
      if (games[index].state.is_over()) continue;
      searches_[index].forget();
      begin_move(groups_[index % groups].slots.emplace_back(Slot{&games[index], &searches_[index], moves}),
                 budget);
    }
  }

  // Playout cap randomisation (Wu, 2019): the value learns from many games, and the policy from deep
  // searches. So only some moves get the whole budget, and only those teach the policy.
  void begin_move(Slot& slot, int budget) {
    const float share = search_options_.full_share;
    slot.is_full = share == 1 || slot.game->random.uniform() < share;
    slot.search->begin(slot.game->state,
                       slot.is_full ? budget : std::min(budget, search_options_.fast_simulations));
  }

  // Plays on until the game has started a simulation, or has no moves left to make.
  void add_simulation(Slot& slot, mcts::Simulations<Rules>& simulations, int budget) {
    auto& [game, search, moves_left, is_full] = slot;
    while (!interrupt_->raised()) {
      if (search->add_simulation(simulations, game->random)) return;
      const std::span<float> policy = std::span(policy_).first(search->root().edge_count);
      const auto [move, value] = search->finish(static_cast<int>(game->plies.size()), game->random, policy);
      if (options_.sparring_share > 0)
        keep_clear_of_wipe_outs(rules_, game->state, value[game->state.to_move] / scale_.steepness(), policy);
      const auto [played, source] = move_to_play(slot, move);
      game->play_searched_move(rules_, played, value, policy, source);
      if (!is_full) game->plies.back().example.weights.policy = 0;
      moves_left = game->state.is_over() ? 0 : moves_left - 1;
      if (moves_left == 0) return;
      begin_move(slot, budget);
    }
    moves_left = 0;
  }

  std::pair<int, MoveSource> move_to_play(const Slot& slot, int best) const {
    if (const auto action = sparring_action(*slot.game, rules_, options_.sparring_share))
      return {*action, MoveSource::kSparring};
    const std::optional<int> edge =
        levelling_edge(*slot.game, slot.search->root(), scale_, options_.levelling_share);
    const int move = edge ? slot.search->move(*edge) : best;
    return {move, move == best ? MoveSource::kSearch : MoveSource::kLevelling};
  }

  // False if it was interrupted.
  bool finish_games(std::span<Game> games) {
    try {
      for (Game& game : games) {
        if (interrupt_->raised()) return false;
        if (game.state.is_over()) set_targets(game, rules_, scale_, options_, *solver_);
      }
      return true;
    } catch (const alphabeta::SolveInterrupted&) {
      return false;
    }
  }

  outflank::Game game_;
  Rules rules_;
  model::ValueScale scale_;
  mcts::SearchOptions search_options_;
  SelfPlayOptions options_;
  const Interrupt* interrupt_ = nullptr;
  std::unique_ptr<alphabeta::Solver> solver_;

  std::deque<mcts::Search<Rules>> searches_;
  std::vector<Group> groups_;
  std::vector<float> policy_;
};

}  // namespace outflank::selfplay
