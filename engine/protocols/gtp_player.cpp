#include <fmt/core.h>

#include <algorithm>

#include "common/error.h"
#include "common/text.h"
#include "engine/protocols/external.h"

namespace outflank::engine {
namespace {

// It keeps to what every Othello engine accepts: lower-case colours, no ids, and no passes.
class GtpPlayer : public ExternalPlayer {
 public:
  GtpPlayer(const std::string& name, const ExternalOptions& options, int size, const Interrupt& interrupt)
      : ExternalPlayer(name, options, interrupt), name_(name) {
    ask("protocol_version");
    greeted_ = true;
    const std::vector<std::string> commands = ask("list_commands").value_or(std::vector<std::string>());
    const auto knows = [&](std::string_view word) { return std::ranges::count(commands, word) > 0; };
    can_set_up_ = knows(kSetUp);
    if (knows("set_game")) ask("set_game Othello");
    if (!ask(fmt::format("boardsize {}", size))) {
      throw InputError(fmt::format("engine '{0}' does not play on {1}x{1}", name, size));
    }
    if (options.seconds > 0 && !ask(fmt::format("time_settings 0 {} 1", options.seconds))) {
      throw InputError(fmt::format("engine '{}' refuses time_settings, so seconds=S cannot work", name));
    }
  }

  void check_start(const Position& start) override {
    if (can_set_up_ || start == Position(start.size())) return;
    throw InputError(
        fmt::format("engine '{}' cannot be given a position without its moves: it lacks {}", name_, kSetUp));
  }

 private:
  static constexpr std::string_view kSetUp = "grhino-setup_board";
  static constexpr double kBannerSeconds = 5;

  static std::string colour(const Position& position) { return lower_case(seat_name(position.to_move())); }

  Decision choose(const LiveGame& game, std::uint64_t /*seed*/) override {
    catch_up(game.record());
    const std::vector<std::string> answer = demand("genmove " + colour(game.position()));
    const Move move = checked_move(answer.size() == 1 ? answer[0] : "", game.position());
    known_->play(move);
    return {{.move = move}};
  }

  void set_up(const Position& start) override {
    check_start(start);
    demand("clear_board");
    if (start == Position(start.size())) return;
    demand(fmt::format("{} {} {}", kSetUp, start.cells(), start.to_move() == kBlack ? 'X' : 'O'));
  }

  void tell(const Position& before, Move move) override {
    if (move != kPass) demand(fmt::format("play {} {}", colour(before), move_name(move, before.size())));
  }

  std::vector<std::string> demand(const std::string& command) {
    auto answer = ask(command);
    if (!answer) process_.fail(fmt::format("refused '{}'", command));
    return *answer;
  }

  // The words of the answer, or nothing if the engine refuses.
  std::optional<std::vector<std::string>> ask(const std::string& command) {
    process_.send(command);
    const Stopwatch asked;
    std::string text = first_line(asked);
    for (std::string line = await_line(asked); !words_of(line).empty(); line = await_line(asked)) {
      text += ' ' + line;
      if (text.size() > 1 << 20) process_.fail("does not end its answer");
    }
    if (text.starts_with('?')) return std::nullopt;
    return words_of(text.substr(1));
  }

  // Only a banner, before the first answer, may be other than GTP.
  std::string first_line(const Stopwatch& asked) {
    std::optional<std::string> line = await_line(asked);
    while (words_of(*line).empty()) line = await_line(asked);
    const Stopwatch banner;
    while (line && !line->starts_with('=') && !line->starts_with('?')) {
      const double left = std::min(kBannerSeconds, options_.timeout) - banner.seconds();
      line = greeted_ ? std::nullopt : process_.receive(left);
    }
    if (!line) process_.fail("answered with something that is not GTP");
    return *line;
  }

  std::string name_;
  bool greeted_ = false;
  bool can_set_up_ = false;
};

}  // namespace

std::unique_ptr<Player> gtp_player(const std::string& name, const ExternalOptions& options, int size,
                                   const Interrupt& interrupt) {
  return std::make_unique<GtpPlayer>(name, options, size, interrupt);
}

}  // namespace outflank::engine
