#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include "common/random.h"
#include "engine/analyst.h"

namespace outflank::engine {

struct EngineOptions {
  PlayerSpec player;
  bool open_strength = false;  // the player names no limit, so the controller's clock or depth may set one
  int size = 8;
  bool any_size = false;  // the controller may choose another
  int threads = 1;
  std::uint64_t seed = 0;
};

// When to stop thinking, short of the player's own limit.
struct Deadline {
  static constexpr double kGrace =
      0.02;  // seconds, so that a search called off at once still gives a sound move

  double seconds = std::numeric_limits<double>::infinity();
  std::function<bool()> called_off;  // asked from another thread, while the caller's is thinking
};

// What the protocols share: a game, and a player whose thinking can be cut short. A method that throws
// InputError changes nothing.
class Engine {
 public:
  explicit Engine(const EngineOptions& options);

  [[nodiscard]] const LiveGame& game() const { return history_.back(); }
  [[nodiscard]] const Position& position() const { return game().position(); }

  [[nodiscard]] bool plays_on(int size) const;
  void set_game(records::Record game);

  // Goes on to this later state of the game, as one step for undo().
  void advance(LiveGame later) { history_.push_back(std::move(later)); }
  void undo();

  // A controller's two ways to set the strength. With a clock, the player thinks until each deadline.
  void set_clock(bool runs);
  void set_depth(int depth);

  // For any table, not only its own. Neither plays a move.
  Decision decide(const LiveGame& game, const Deadline& deadline);
  std::vector<Candidate> hints(const LiveGame& game, int count, const Deadline& deadline);

 private:
  void seat(const PlayerSpec& player, int size);
  void within(const Deadline& deadline, const std::function<void()>& search);
  Decision decide_somehow(const LiveGame& game);

  EngineOptions options_;
  Random random_;
  const Interrupt never_;
  Interrupt time_is_up_;
  PlayerSpec seated_;  // the player, with the strength that the controller has set
  std::unique_ptr<Analyst> analyst_;
  std::vector<LiveGame> history_;
};

}  // namespace outflank::engine
