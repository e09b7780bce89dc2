#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/error.h"
#include "common/text.h"
#include "engine/protocols/external.h"

namespace outflank::engine {
namespace {

// It keeps to what every Othello engine accepts: lower-case colours, no ids, and no passes.
class GtpPlayer : public ExternalPlayer {
 public:
  GtpPlayer(const ExternalOptions& options, const PlayerContext& context) : ExternalPlayer(options, context) {
    ask("protocol_version");
    greeted_ = true;
    const std::vector<std::string> commands = ask("list_commands").value_or(std::vector<std::string>());
    const auto knows = [&](std::string_view word) { return std::ranges::count(commands, word) > 0; };
    can_set_up_ = knows(kSetUp);
    if (knows("set_game")) ask("set_game Othello");
    if (!ask(fmt::format("boardsize {}", context.game.size)))
      throw InputError(fmt::format("engine '{0}' does not play on {1}x{1}", name_, context.game.size));
    const std::vector<std::string> name = ask("name").value_or(std::vector<std::string>());
    is_edax_ = !name.empty() && lower_case(name[0]).starts_with("edax");
    takes_fractions_ = !is_edax_;
    if (options.seconds > 0) set_time_per_move(options.seconds);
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

  // The standard way is a byo-yomi period of one move. Edax reads that period's length from the main time.
  void set_time_per_move(double seconds) {
    if (is_edax_ && seconds != std::floor(seconds))
      throw InputError(
          fmt::format("engine '{}' reads only whole seconds over GTP; use nboard: for less", name_));
    if (!ask(fmt::format("time_settings {} {} 1", is_edax_ ? seconds : 0, seconds)))
      throw InputError(fmt::format("engine '{}' refuses time_settings, so seconds=S cannot work", name_));
  }

  // The standard has whole seconds, but a fraction matters on a short clock, so it is tried first.
  void send_time(const std::string& command, double seconds, const char* rest) {
    if (takes_fractions_ && ask(fmt::format("{} {} {}", command, std::floor(1000 * seconds) / 1000, rest)))
      return;
    if (ask(fmt::format("{} {} {}", command, std::floor(seconds), rest))) takes_fractions_ = false;
  }

  Decision ask_for_move(const Position& position) override {
    // GTP has no increment, so the engine sees each one when it is added. To Edax, time_left also means
    // "search at level 60", so it keeps its own time.
    if (clock_ && !is_edax_) send_time("time_left " + colour(position), clock_->seconds, "0");
    const std::vector<std::string> answer = demand("genmove " + colour(position));
    const std::string word = answer.size() == 1 ? lower_case(answer[0]) : "";
    if (word == "resign") {
      Decision resignation{{.move = position.legal_moves().front(), .value = -1}};
      resignation.resigns = true;
      return resignation;
    }
    const Move move = checked_move(word, position);
    known_->play(move);
    return {{.move = move}};
  }

  void set_up(const Position& start) override {
    check_start(start);
    if (clock_) send_time("time_settings", clock_->seconds, "0 0");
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

  bool greeted_ = false;
  bool can_set_up_ = false;
  bool is_edax_ = false;
  bool takes_fractions_ = true;  // of a second
};

class GtpKind : public CopyableKind<GtpKind> {
 public:
  void declare(Settings& settings) override { options_.declare(settings); }
  void resolve(const std::set<std::string>& /*given*/) override { options_.check(); }
  [[nodiscard]] bool lists(const std::string& key) const override { return options_.lists(key); }
  [[nodiscard]] PlayerTraits traits() const override {
    return {.timed = options_.seconds > 0, .external = true};
  }
  void check_plays(const Game& game) const override { check_protocols_play(game); }

  [[nodiscard]] std::unique_ptr<Player> make(const PlayerContext& context) const override {
    return std::make_unique<GtpPlayer>(options_, context);
  }

 private:
  ExternalOptions options_;
};

}  // namespace

std::unique_ptr<PlayerKind> gtp_kind() { return std::make_unique<GtpKind>(); }

}  // namespace outflank::engine
