#include <fmt/core.h>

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
  NboardPlayer(const std::string& name, const ExternalOptions& options, const Interrupt& interrupt)
      : ExternalPlayer(name, options, interrupt) {
    process_.send("nboard 2");
    process_.send(fmt::format("set depth {}", options.depth));
    synchronise();
  }

 private:
  Decision choose(const LiveGame& live, std::uint64_t /*seed*/) override {
    catch_up(live.record());
    synchronise();
    process_.send("go");
    const std::vector<std::string> fields = nboard_fields(await_move());
    const Move move = checked_move(fields[0], live.position());
    const double discs = std::strtod(fields[1].c_str(), nullptr);  // NTest leaves a zero out
    return estimated_decision(move, std::isfinite(discs) ? discs : 0);
  }

  // The protocol has no clock, but a ping tells an engine to stop thinking.
  std::string await_move() {
    const Stopwatch asked;
    bool on_clock = options_.seconds > 0;
    while (true) {
      const auto line = on_clock ? process_.receive(options_.seconds - asked.seconds()) : await_line(asked);
      if (!line) {
        ping();
        on_clock = false;
      } else if (line->starts_with("===")) {
        return line->substr(3);
      }
    }
  }

  void set_up(const Position& start) override {
    std::string game = records::to_ggf(records::Record{.start = start});
    std::erase(game, '\n');
    process_.send("set game " + game);
  }

  void tell(const Position& before, Move move) override {
    process_.send("move " + nboard_move(move, before.size()));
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
};

}  // namespace

std::unique_ptr<Player> nboard_player(const std::string& name, const ExternalOptions& options,
                                      const Interrupt& interrupt) {
  return std::make_unique<NboardPlayer>(name, options, interrupt);
}

}  // namespace outflank::engine
