#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "common/random.h"
#include "engine/analyst.h"

namespace outflank::engine {

struct EngineOptions {
  PlayerSpec player;
  int size = 8;
  bool any_size = false;  // the controller may choose another
  int threads = 1;
  std::uint64_t seed = 0;
  bool ponders = false;  // searches on the opponent's time
};

// What the controller allows one search, beyond the player's own limit.
struct SearchControl {
  // A search is never stopped sooner than this, so that it still gives a sound move.
  static constexpr double kGraceSeconds = 0.02;

  std::optional<TimeLeft> clock;
  std::function<bool()> should_stop;  // asked from another thread, while the caller's is searching
};

// What the protocols share: a game, and a player whose search can be stopped. A method that throws InputError
// changes nothing.
class Engine {
 public:
  explicit Engine(const EngineOptions& options);

  [[nodiscard]] const PlayerSpec& player() const { return active_; }
  [[nodiscard]] int threads() const { return options_.threads; }
  [[nodiscard]] const LiveGame& game() const { return history_.back(); }
  [[nodiscard]] const Position& position() const { return game().position(); }

  [[nodiscard]] bool plays_on(int size) const;

  // What the player has searched or pondered is kept if this is the present game, as it is or some moves on.
  void set_game(records::Record record);

  // Goes on to this later state of the game, as one step for undo().
  void advance(LiveGame later) { history_.push_back(std::move(later)); }
  void undo();

  // The controller's depth, for a player that names no limit.
  void set_depth(int depth);

  // Readies the player for searches with or without a clock, so that the first one need not.
  void prepare(bool on_clock);

  // For any game, not only its own. Neither plays a move. The hints are the decision's `best`.
  Decision decide(const LiveGame& game, const SearchControl& control);
  Decision hints(const LiveGame& game, int count, const SearchControl& control,
                 const std::function<void(const Decision&)>& on_iteration = {});

  // If the options ask for it, searches this position of the opponent's until `should_stop`.
  void ponder(const LiveGame& game, const std::function<bool()>& should_stop);

 private:
  void make_player(const PlayerSpec& player, int size);
  void watched(const std::function<bool(double seconds)>& should_stop, const std::function<void()>& search);
  Decision decide_somehow(const Turn& turn);

  EngineOptions options_;
  Random random_;
  const Interrupt never_;
  Interrupt stop_;
  int depth_ = 0;  // the controller's; 0 until it sets one
  bool on_clock_ = false;
  PlayerSpec active_;  // the player, with the strength that the controller has set
  std::unique_ptr<Analyst> analyst_;
  std::vector<LiveGame> history_;
};

}  // namespace outflank::engine
