#include "engine/engine.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "common/error.h"
#include "engine/players/baseline_player.h"
#include "engine/watchdog.h"

namespace outflank::engine {
namespace {

bool is_stopped(const SearchControl& control, double seconds) {
  return seconds >= SearchControl::kGraceSeconds && control.should_stop && control.should_stop();
}

// A game without moves is a new one.
bool continues(const records::Record& game, const records::Record& earlier) {
  return !game.moves.empty() && game.start == earlier.start &&
         std::ranges::mismatch(earlier.moves, game.moves).in1 == earlier.moves.end();
}

}  // namespace

Engine::Engine(const EngineOptions& options)
    : options_(options),
      random_(options.seed),
      active_(options.player),
      history_{LiveGame(Position(options.size))} {
  make_player(options.player, options.size);
}

bool Engine::plays_on(int size) const {
  return size == options_.size || (options_.any_size && is_board_size(size));
}

void Engine::set_game(records::Record record) {
  const int size = record.start.size();
  if (!plays_on(size)) throw InputError(fmt::format("this player is for {0}x{0}", options_.size));
  analyst_->player().check_start(record.start);
  if (size != position().size()) make_player(active_, size);
  if (!continues(record, game().record())) analyst_->player().new_game(0);
  history_ = {LiveGame(std::move(record))};
}

void Engine::undo() {
  if (history_.size() == 1) throw InputError("cannot undo");
  history_.pop_back();
}

void Engine::set_depth(int depth) {
  depth_ = depth;
  prepare(on_clock_);
}

void Engine::prepare(bool on_clock) {
  on_clock_ = on_clock;
  PlayerSpec player = depth_ > 0 ? options_.player.at_depth(depth_) : options_.player;
  if (on_clock) player = player.for_clock();
  if (player.name() != active_.name()) make_player(player, position().size());
}

Decision Engine::decide(const LiveGame& game, const SearchControl& control) {
  prepare(control.clock.has_value());
  Decision decision;
  watched(
      [&](double seconds) { return is_stopped(control, seconds); },
      [&] { decision = decide_somehow({.game = &game, .seed = random_.next(), .clock = control.clock}); });
  return decision;
}

Decision Engine::hints(const LiveGame& game, int count, const SearchControl& control,
                       const std::function<void(const Decision&)>& on_iteration) {
  prepare(control.clock.has_value());
  const Turn turn{&game, 0, random_.next(), control.clock, 0, count, on_iteration};
  const double limit = turn.time_limit(0);  // the analyst's further searches must end then too
  Decision decision;
  watched([&](double seconds) { return is_stopped(control, seconds) || (limit > 0 && seconds >= limit); },
          [&] {
            decision = decide_somehow(turn);
            try {
              decision.best = analyst_->best_moves(game, decision, count);
            } catch (const Interrupted&) {
              std::erase_if(decision.best, [](const Candidate& candidate) { return !candidate.value; });
            }
          });
  return decision;
}

void Engine::ponder(const LiveGame& game, const std::function<bool()>& should_stop) {
  if (!options_.ponders || game.position().is_over() || should_stop()) return;
  watched([&](double /*seconds*/) { return should_stop(); }, [&] { analyst_->player().ponder(game); });
}

void Engine::make_player(const PlayerSpec& player, int size) {
  const AnalystOptions options{
      .game = Game::othello(size), .threads = player.usable_threads(options_.threads), .seed = options_.seed};
  // An external engine that was cut off in mid-answer could not go on.
  analyst_ = std::make_unique<Analyst>(player, options, player.is_external() ? never_ : stop_);
  active_ = player;
}

// Runs the search, while another thread asks whether to stop it.
void Engine::watched(const std::function<bool(double seconds)>& should_stop,
                     const std::function<void()>& search) {
  stop_.lower();
  const Stopwatch searching;
  const Watchdog timer(never_, kUntilStopped, [&] {
    if (should_stop(searching.seconds())) stop_.raise(SIGTERM);
  });
  search();
}

Decision Engine::decide_somehow(const Turn& turn) {
  try {
    return analyst_->player().decide_one(turn);
  } catch (const Interrupted&) {  // a solver has nothing to show until it has finished
    return baseline_player({.depth = 4}, never_)->decide_one(turn);
  }
}

}  // namespace outflank::engine
