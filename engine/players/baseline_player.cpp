#include "engine/players/baseline_player.h"

#include "engine/players/player_kind.h"

namespace outflank::engine {
namespace {

class BaselinePlayer : public SerialPlayer {
 public:
  explicit BaselinePlayer(const alphabeta::BaselineOptions& options)
      : seconds_(options.seconds), baseline_(options) {}

 protected:
  Decision choose(const Turn& turn) override {
    baseline_.set_seconds(turn.time_limit(seconds_));
    const alphabeta::BaselineChoice choice = baseline_.choose(turn.game->position());
    Decision decision = Decision::of(
        choice.exact ? Candidate::solved(choice.move, static_cast<int>(choice.score))
                     : Candidate::estimated(choice.move, choice.score, turn.game->position().size()));
    decision.depth = choice.depth;
    decision.nodes = static_cast<std::int64_t>(choice.nodes);
    return decision;
  }

 private:
  double seconds_;
  alphabeta::Baseline baseline_;
};

class BaselineKind : public CopyableKind<BaselineKind> {
 public:
  void declare(Settings& settings) override {
    settings.number("depth", depth_, 1, 60, "Moves to look ahead; it is exact from twice as many empties");
    declare_seconds(settings, seconds_);
  }

  void resolve(const std::set<std::string>& /*given*/) override {
    has_limit_ = depth_ > 0 || seconds_ > 0;
    if (!has_limit_) depth_ = kDefaultDepth;
  }

  [[nodiscard]] bool lists(const std::string& key) const override {
    return key == "depth" ? depth_ > 0 : seconds_ > 0;
  }

  [[nodiscard]] PlayerTraits traits() const override {
    return {.evaluates = true, .timed = seconds_ > 0, .exact_empties = seconds_ > 0 ? 0 : 2 * depth_};
  }

  [[nodiscard]] std::unique_ptr<Player> make(const PlayerContext& context) const override {
    // With a time, it has a good move ready before it tries to solve, in case it is stopped.
    return baseline_player({depth_, is_controlled_ ? kUntilStopped : seconds_}, context.interrupt);
  }

  bool use_clock() override { return use_depth(0); }

  bool use_depth(int depth) override {
    if (has_limit_) return false;
    depth_ = depth;
    has_limit_ = is_controlled_ = true;
    return true;
  }

  bool search_one_ply_less() override {
    constexpr int kUsualMoves = 10;  // they share the time for one
    if (depth_ > 1) --depth_;
    seconds_ /= kUsualMoves;
    return true;
  }

 private:
  static constexpr int kDefaultDepth = 4;

  int depth_ = 0;
  double seconds_ = 0;
  bool has_limit_ = false;
  bool is_controlled_ = false;  // a clock or a controller has set its strength
};

}  // namespace

std::unique_ptr<Player> baseline_player(alphabeta::BaselineOptions options, const Interrupt& interrupt) {
  options.interrupt = &interrupt;
  return std::make_unique<BaselinePlayer>(options);
}

std::unique_ptr<PlayerKind> baseline_kind() { return std::make_unique<BaselineKind>(); }

}  // namespace outflank::engine
