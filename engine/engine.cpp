#include "engine/engine.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <csignal>

#include "common/error.h"
#include "engine/players/built_in.h"
#include "engine/watchdog.h"

namespace outflank::engine {
namespace {

constexpr double kUntilStopped = 86'400;  // seconds

// Depth 4, the usual default, gives the default search, and every two more double it.
int simulations_for_depth(int depth) { return static_cast<int>(std::min(50 * std::exp2(depth / 2.0), 1e6)); }

}  // namespace

Engine::Engine(const EngineOptions& options)
    : options_(options), random_(options.seed), history_{LiveGame(Position(options.size))} {
  seat(options.player, options.size);
}

bool Engine::plays_on(int size) const {
  return size == options_.size || (options_.any_size && is_board_size(size));
}

void Engine::set_game(records::Record game) {
  if (!plays_on(game.start.size()))
    throw InputError(fmt::format("this player is for {0}x{0}", options_.size));
  analyst_->player().check_start(game.start);
  if (game.start.size() != position().size()) seat(seated_, game.start.size());
  analyst_->player().new_game(0);
  history_ = {LiveGame(std::move(game))};
}

void Engine::undo() {
  if (history_.size() == 1) throw InputError("cannot undo");
  history_.pop_back();
}

void Engine::set_clock(bool runs) {
  PlayerSpec player = options_.player;
  if (runs && player.kind == PlayerSpec::Kind::kModel && options_.open_strength)
    player.search.seconds = kUntilStopped;
  if (runs && player.kind == PlayerSpec::Kind::kAlphaBeta && player.baseline.seconds == 0) {
    player.baseline.seconds = kUntilStopped;  // it then has a good move ready before it tries to solve
    if (options_.open_strength) player.baseline.depth = 0;
  }
  if (player.name() != seated_.name()) seat(player, position().size());
}

void Engine::set_depth(int depth) {
  if (!options_.open_strength) return;
  PlayerSpec player = options_.player;
  if (player.kind == PlayerSpec::Kind::kModel) player.search.simulations = simulations_for_depth(depth);
  if (player.kind == PlayerSpec::Kind::kAlphaBeta)
    player.baseline = {.depth = depth, .seconds = kUntilStopped};
  if (player.name() != seated_.name()) seat(player, position().size());
}

Decision Engine::decide(const LiveGame& game, const Deadline& deadline) {
  Decision decision;
  within(deadline, [&] { decision = decide_somehow(game); });
  return decision;
}

std::vector<Candidate> Engine::hints(const LiveGame& game, int count, const Deadline& deadline) {
  if (game.position().is_over()) return {};
  std::vector<Candidate> moves;
  within(deadline, [&] {
    const Decision decision = decide_somehow(game);
    try {
      moves = analyst_->best_moves(game, decision, count);
    } catch (const Interrupted&) {
      moves = {candidate_of(decision)};
    }
  });
  return moves;
}

void Engine::seat(const PlayerSpec& player, int size) {
  const AnalystOptions options{
      .game = Game::othello(size), .threads = player.usable_threads(options_.threads), .seed = options_.seed};
  // An outside engine that was cut off in mid-answer could not go on.
  analyst_ = std::make_unique<Analyst>(player, options, player.is_external() ? never_ : time_is_up_);
  seated_ = player;
}

void Engine::within(const Deadline& deadline, const std::function<void()>& search) {
  time_is_up_.raise(0);
  const Stopwatch thinking;
  const Watchdog timer(never_, kUntilStopped, [&] {
    const double spent = thinking.seconds();
    if (spent >= deadline.seconds ||
        (spent >= Deadline::kGrace && deadline.called_off && deadline.called_off()))
      time_is_up_.raise(SIGTERM);
  });
  search();
}

Decision Engine::decide_somehow(const LiveGame& game) {
  try {
    return analyst_->player().decide_one(game, random_.next());
  } catch (const Interrupted&) {  // a solver has nothing to show until it has finished
    return alphabeta_player({.depth = 4}, never_)->decide_one(game, 0);
  }
}

}  // namespace outflank::engine
