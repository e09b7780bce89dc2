#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "common/text.h"
#include "engine/protocols/external.h"
#include "engine/protocols/nboard.h"
#include "records/ggf.h"

namespace outflank::engine {
namespace {

// The protocol has both sides ignore lines that they do not know, so nonsense shows as a timeout.
class NboardPlayer : public ExternalPlayer {
 public:
  NboardPlayer(const ExternalOptions& options, int depth, const PlayerContext& context)
      : ExternalPlayer(options, context) {
    process_.send("nboard 2");
    process_.send(fmt::format("set depth {}", depth));
    synchronise();
  }

 private:
  Decision ask_for_move(const Position& position) override {
    synchronise();
    process_.send("go");
    const std::vector<std::string> fields = nboard_fields(await_move(seconds_until_ping(position)));
    const Move move = checked_move(fields[0], position);
    const double discs = std::strtod(fields[1].c_str(), nullptr);  // NTest leaves a zero out
    return Decision::of(Candidate::estimated(move, std::isfinite(discs) ? discs : 0, position.size()));
  }

  // The protocol has no time for one move, but a ping tells an engine to stop thinking. Under a game's clock
  // the ping is a safeguard, for an engine that does not read TI[]. 0 is never.
  [[nodiscard]] double seconds_until_ping(const Position& position) const {
    if (!clock_) return options_.seconds;
    constexpr double kSharesAllowed = 3;
    const double share = time_for_move(*clock_, position);
    return std::max(share, std::min(kSharesAllowed * share, clock_->seconds / 4));
  }

  std::string await_move(double seconds) {
    const Stopwatch asked;
    bool will_ping = seconds > 0;
    while (true) {
      const auto line = will_ping ? process_.receive(seconds - asked.seconds()) : await_line(asked);
      if (!line) {
        ping();
        will_ping = false;
      } else if (line->starts_with("===")) {
        return line->substr(3);
      }
    }
  }

  void set_up(const Position& start) override {
    told_clock_.reset();
    if (clock_)
      told_clock_ = {std::ceil(clock_->seconds), std::floor(clock_->increment)};  // NTest needs whole ones
    std::string game = records::to_ggf(records::Record{.start = start, .clocks = {told_clock_, told_clock_}});
    std::erase(game, '\n');
    process_.send("set game " + game);
  }

  // Each of the engine's own moves is given the time that brings its idea of its clock down to the truth.
  void tell(const Position& before, Move move) override {
    std::string line = "move " + nboard_move(move, before.size());
    if (clock_ && told_clock_ && before.to_move() == seat_ && move != kPass) {
      const double seconds = std::clamp(told_clock_->seconds + told_clock_->increment - clock_->seconds, 0.0,
                                        told_clock_->seconds);
      charge(*told_clock_, move, seconds);
      line += fmt::format("/0.00/{:.3f}", seconds);
    }
    process_.send(line);
  }

  void ping() { process_.send(fmt::format("ping {}", ++pings_)); }

  // Waits until the engine has dealt with everything sent so far.
  void synchronise() {
    ping();
    const Stopwatch asked;
    const std::vector<std::string> pong = {"pong", std::to_string(pings_)};
    while (words_of(await_line(asked)) != pong) {
    }
  }

  int pings_ = 0;
  std::optional<records::TimeControl> told_clock_;  // the engine's own, as it has been told it
};

class NboardKind : public CopyableKind<NboardKind> {
 public:
  void declare(Settings& settings) override {
    settings.number("depth", depth_, 1, 100, "The engine's midgame depth");
    options_.declare(settings);
  }

  void resolve(const std::set<std::string>& given) override {
    options_.check();
    has_depth_ = given.contains("depth");
    if (options_.seconds > 0) use_clock();
  }

  [[nodiscard]] bool lists(const std::string& key) const override { return options_.lists(key); }
  void check_plays(const Game& game) const override { check_protocols_play(game); }

  [[nodiscard]] PlayerTraits traits() const override {
    return {.evaluates = true, .timed = options_.seconds > 0, .external = true};
  }

  [[nodiscard]] std::unique_ptr<Player> make(const PlayerContext& context) const override {
    return std::make_unique<NboardPlayer>(options_, depth_, context);
  }

  bool use_clock() override {
    if (!has_depth_) depth_ = kDepthOnClock;
    return true;
  }

 private:
  static constexpr int kDepthOnClock = 60;

  ExternalOptions options_;
  int depth_ = 4;
  bool has_depth_ = false;
};

}  // namespace

std::unique_ptr<PlayerKind> nboard_kind() { return std::make_unique<NboardKind>(); }

}  // namespace outflank::engine
