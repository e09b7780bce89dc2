#include "arena/match.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "arena/scoresheet.h"
#include "arena/workers.h"
#include "common/random.h"

namespace outflank::arena {
namespace {

using Players = std::array<std::unique_ptr<engine::Player>, 2>;

// The games are cut into batches that depend on nothing but their numbers, and threads take whole batches.
// So even a network whose rounding varies with its batch plays the same games on any number of threads.
class Match {
 public:
  Match(const engine::PlayerSpec& first, const engine::PlayerSpec& second, Openings& openings,
        const MatchOptions& options, const Interrupt& interrupt)
      : specs_{&first, &second},
        names_{first.name(), second.name()},
        openings_(openings),
        options_(options),
        seats_(openings.game().players),
        sheet_(options.sprt, seats_),
        watchdog_(interrupt, options.seconds, [this] { show_progress(); }) {}

  MatchResult play() {
    const int threads = std::min({specs_[0]->usable_threads(options_.threads),
                                  specs_[1]->usable_threads(options_.threads), options_.games});
    std::string failure = run_workers(threads, watchdog_, [this] { work(); });
    const std::scoped_lock lock(mutex_);
    MatchResult result = sheet_.close();
    for (const int side : {0, 1})
      result.seconds_per_move[side] = seconds_[side] / std::max(1.0, moves_[side]);
    result.failure = std::move(failure);
    return result;
  }

 private:
  struct MatchGame {
    int number;
    engine::LiveGame live;

    // 0 for the first player.
    [[nodiscard]] int side_of(Seat seat) const { return seat == first_seat() ? 0 : 1; }
    [[nodiscard]] Seat first_seat() const { return number % live.position().players(); }
  };

  [[nodiscard]] bool stopped() const { return watchdog_.interrupt().raised(); }

  void work() {
    if (next_game_ >= options_.games) return;
    Players players;
    for (const int side : {0, 1})
      players[side] = specs_[side]->make(openings_.game(), 1, watchdog_.interrupt());
    const int batch = batch_size(players);
    for (int first = next_game_.fetch_add(batch); first < options_.games && !stopped();
         first = next_game_.fetch_add(batch)) {
      play_batch(players, first, std::min(batch, options_.games - first));
    }
  }

  // Large enough to use a network well, and small enough to spread over many cores and to lose little to a
  // stop.
  [[nodiscard]] int batch_size(const Players& players) const {
    if (specs_[0]->needs_own_game() || specs_[1]->needs_own_game()) return 1;
    const int wanted = options_.batch > 0 ? options_.batch : std::clamp(options_.games / 40 * 2, 4, 32);
    int batch = 1;
    for (const auto& player : players) {
      if (player->slots() > 1) batch = std::min(player->slots(), batch > 1 ? batch : wanted);
    }
    return batch;
  }

  void play_batch(const Players& players, int first, int count) {
    std::vector<MatchGame> games;
    for (int number = first; number < first + count && !stopped(); ++number) {
      MatchGame& game = games.emplace_back(
          MatchGame{number, engine::LiveGame(openings_.at(options_.first_opening + number / seats_))});
      game.live.pass_if_forced();
      for (const auto& player : players) player->new_game(number - first);
    }
    for (int side = 0; !games.empty() && !stopped(); side = 1 - side) {
      std::vector<engine::Turn> turns;
      std::vector<engine::LiveGame*> slots;
      for (MatchGame& game : games) {
        if (game.side_of(game.live.position().to_move()) != side) continue;
        Random random = Random(options_.seed).fork(game.number).fork(game.live.record().moves.size());
        turns.push_back({&game.live, game.number - first, random.next()});
        slots.push_back(&game.live);
      }
      if (turns.empty()) continue;
      const Stopwatch thinking;
      const std::vector<engine::Decision> decisions = players[side]->decide(turns);
      const double seconds = thinking.seconds();
      if (stopped()) return;  // these moves may have been made in haste
      for (int i = 0; i < slots.size(); ++i) {
        slots[i]->play(decisions[i].move);
        slots[i]->pass_if_forced();
      }
      const std::scoped_lock lock(mutex_);
      seconds_[side] += seconds;
      moves_[side] += turns.size();
      std::erase_if(games, [this](const MatchGame& game) { return score_if_over(game); });
    }
  }

  bool score_if_over(const MatchGame& game) {
    const Position& position = game.live.position();
    if (!position.is_over()) return false;
    records::Record record = game.live.record();
    for (Seat seat = 0; seat < seats_; ++seat) record.player(seat) = names_[game.side_of(seat)];
    const Score score = position.score(game.first_seat());
    sheet_.add({game.number, std::move(record), score.margin, score.margin == 0 ? score.leaders : 2});
    if (sheet_.decided()) watchdog_.stop();
    return true;
  }

  void show_progress() {
    if (!options_.progress) return;
    const std::scoped_lock lock(mutex_);
    options_.progress(sheet_.games(), sheet_.points());
  }

  std::array<const engine::PlayerSpec*, 2> specs_;
  std::array<std::string, 2> names_;
  Openings& openings_;
  const MatchOptions& options_;
  int seats_;
  std::atomic<int> next_game_ = 0;
  std::mutex mutex_;  // guards the next three
  Scoresheet sheet_;
  std::array<double, 2> seconds_{};
  std::array<double, 2> moves_{};
  engine::Watchdog watchdog_;  // last, because its thread reads the rest
};

}  // namespace

MatchResult play_match(const engine::PlayerSpec& first, const engine::PlayerSpec& second, Openings& openings,
                       const MatchOptions& options, const Interrupt& interrupt) {
  return Match(first, second, openings, options, interrupt).play();
}

}  // namespace outflank::arena
