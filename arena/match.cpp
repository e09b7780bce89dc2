#include "arena/match.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <mutex>
#include <set>

#include "arena/match_game.h"
#include "arena/scoresheet.h"
#include "arena/workers.h"
#include "engine/protocols/process.h"

namespace outflank::arena {
namespace {

using Players = std::array<std::unique_ptr<engine::Player>, 2>;

constexpr int kMostCrashesRunning = 3;

// What an external engine did in place of moving.
struct Crash {
  int side;
  std::string message;
};

// The games are cut into batches that depend on nothing but their numbers, and threads take whole batches.
// So even a network whose rounding varies with its batch plays the same games on any number of threads.
class Match {
 public:
  Match(const engine::PlayerSpec& first, const engine::PlayerSpec& second, Openings& openings,
        const MatchOptions& options, const Interrupt& interrupt)
      : specs_{options.clock_of(0) ? first.for_clock() : first,
               options.clock_of(1) ? second.for_clock() : second},
        names_{specs_[0].name(), specs_[1].name()},
        openings_(openings),
        options_(options),
        seats_(openings.game().players),
        sheet_(options.sprt, seats_),
        watchdog_(interrupt, options.seconds, [this] { show_progress(); }) {
    const std::scoped_lock lock(mutex_);
    for (const PlayedGame& game : options.played) {
      if (game.number < options.games && played_.insert(game.number).second) sheet_.add(game);
    }
  }

  MatchResult play() {
    const int threads = std::min({specs_[0].usable_threads(options_.threads),
                                  specs_[1].usable_threads(options_.threads), options_.games});
    std::string failure = run_workers(threads, watchdog_, [this] { work(); });
    const std::scoped_lock lock(mutex_);
    MatchResult result = sheet_.close();
    for (const int side : {0, 1}) {
      result.seconds[side] = seconds_[side] / std::max(1, timed_games_) * result.sample.games;
      result.seconds_per_move[side] = seconds_[side] / std::max(1.0, moves_[side]);
    }
    const bool only_crashed = result.crashes[0] + result.crashes[1] == result.sample.games;
    result.failure = failure.empty() && only_crashed && !stopped() ? last_crash_ : std::move(failure);
    return result;
  }

 private:
  [[nodiscard]] bool plays_singly() const { return specs_[0].needs_own_game() || specs_[1].needs_own_game(); }

  [[nodiscard]] bool is_played(int first, int count) const {
    return std::distance(played_.lower_bound(first), played_.lower_bound(first + count)) == count;
  }

  [[nodiscard]] bool stopped() const { return watchdog_.interrupt().raised(); }

  void work() {
    if (next_game_ >= options_.games || is_played(0, options_.games)) return;
    Players players;
    for (const int side : {0, 1})
      players[side] = specs_[side].make(openings_.game(), 1, watchdog_.interrupt());
    const int batch = batch_size(players);
    int crashes_running = 0;
    for (int first = next_game_.fetch_add(batch); first < options_.games && !stopped();
         first = next_game_.fetch_add(batch)) {
      const int count = std::min(batch, options_.games - first);
      if (is_played(first, count)) continue;
      const std::optional<Crash> crash = play_batch(players, first, count);
      crashes_running = crash ? crashes_running + 1 : 0;
      if (!crash) continue;
      if (crashes_running == kMostCrashesRunning) throw engine::EngineError(crash->message);
      note_crash(first, crash->message);
      players[crash->side].reset();
      players[crash->side] = specs_[crash->side].make(openings_.game(), 1, watchdog_.interrupt());
    }
  }

  void note_crash(int game, const std::string& message) {
    const std::scoped_lock lock(mutex_);
    last_crash_ = message;
    std::fputs(fmt::format("Game {} is forfeited: {}\n", game + 1, message).c_str(), stderr);
  }

  // Large enough to use a network well, and small enough to spread over many cores and to lose little to a
  // stop.
  [[nodiscard]] int batch_size(const Players& players) const {
    if (plays_singly()) return 1;
    const int wanted = options_.batch > 0 ? options_.batch : std::clamp(options_.games / 40 * 2, 4, 32);
    int batch = 1;
    for (const auto& player : players) {
      if (player->slots() > 1) batch = std::min(player->slots(), batch > 1 ? batch : wanted);
    }
    return batch;
  }

  // An external engine plays one game at a time, so its crash ends the batch.
  std::optional<Crash> play_batch(const Players& players, int first, int count) {
    std::vector<MatchGame> games;
    for (int number = first; number < first + count && !stopped(); ++number) {
      games.emplace_back(number, openings_.at(options_.first_opening + number / seats_), options_);
      for (const auto& player : players) player->new_game(number - first);
    }
    for (int side = 0; !games.empty() && !stopped(); side = 1 - side) {
      std::vector<engine::Turn> turns;
      std::vector<MatchGame*> asking;
      for (MatchGame& game : games) {
        if (game.side_to_move() != side) continue;
        turns.push_back(game.turn(game.number() - first));
        asking.push_back(&game);
      }
      if (turns.empty()) continue;
      const Stopwatch searching;
      std::vector<engine::Decision> decisions;
      try {
        decisions = players[side]->decide(turns);
      } catch (const engine::EngineError& error) {
        if (stopped()) break;
        asking.front()->crash();
        score(*asking.front());
        return Crash{side, error.what()};
      }
      const double seconds_each = searching.seconds() / static_cast<double>(turns.size());
      if (stopped()) break;  // these moves may have been made in haste
      // A batch has no time for each move, and a match that a seed repeats should save the same file.
      const MatchGame::Notes notes{seats_ == 2 && specs_[side].traits().evaluates, plays_singly()};
      for (int i = 0; i < asking.size(); ++i) {
        asking[i]->play(decisions[i], seconds_each, notes);
        if (asking[i]->is_over()) score(*asking[i]);
      }
      std::erase_if(games, [](const MatchGame& game) { return game.is_over(); });
    }
    return std::nullopt;
  }

  void score(const MatchGame& game) {
    if (played_.contains(game.number())) return;  // it was played again only to keep its batch whole
    PlayedGame result = game.result(names_);
    const std::scoped_lock lock(mutex_);
    ++timed_games_;
    for (const int side : {0, 1}) {
      seconds_[side] += game.seconds(side);
      moves_[side] += game.moves(side);
    }
    if (options_.on_game) options_.on_game(result);
    sheet_.add(std::move(result));
    if (sheet_.decided()) watchdog_.stop();
  }

  void show_progress() {
    if (!options_.progress) return;
    const std::scoped_lock lock(mutex_);
    options_.progress(sheet_.games(), sheet_.points());
  }

  std::array<engine::PlayerSpec, 2> specs_;
  std::array<std::string, 2> names_;
  Openings& openings_;
  const MatchOptions& options_;
  int seats_;
  std::atomic<int> next_game_ = 0;
  std::set<int> played_;  // the numbers of the games that the options brought
  std::mutex mutex_;      // guards the next five
  Scoresheet sheet_;
  std::string last_crash_;
  int timed_games_ = 0;
  std::array<double, 2> seconds_{};
  std::array<double, 2> moves_{};
  engine::Watchdog watchdog_;  // last, because its thread reads the rest
};

}  // namespace

PlayedGame PlayedGame::of(int number, records::Record record) {
  const Seat seat = number % record.start.players();
  const Score score = record.verdict
                          ? Score{seat == kBlack ? record.verdict->margin : -record.verdict->margin}
                          : record.end().score(seat);
  return {number, std::move(record), score.margin, score.margin == 0 ? score.leaders : 2};
}

MatchResult play_match(const engine::PlayerSpec& first, const engine::PlayerSpec& second, Openings& openings,
                       const MatchOptions& options, const Interrupt& interrupt) {
  return Match(first, second, openings, options, interrupt).play();
}

}  // namespace outflank::arena
