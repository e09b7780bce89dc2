#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <ostream>
#include <utility>

#include "common/error.h"
#include "common/stopwatch.h"
#include "common/text.h"
#include "engine/protocols/nboard.h"
#include "engine/protocols/nboard_book.h"
#include "engine/protocols/servers.h"
#include "records/ggf.h"

namespace outflank::engine {
namespace {

int positive_number(const std::string& word, int most) {
  int number = 0;
  const char* const end = word.data() + word.size();
  if (std::from_chars(word.data(), end, number).ptr != end || number < 1)
    throw InputError("a whole number from 1 up is needed");
  return std::min(number, most);
}

// NBoard takes a line of another depth for a new iteration and drops the others, so an answer has one depth.
std::string depth_text(const Decision& decision) {
  if (std::ranges::all_of(decision.best, &Candidate::exact)) return "100%";
  if (decision.confidence > 0) return fmt::format("{}%", std::min(decision.confidence, 99));
  return std::to_string(decision.depth > 0 ? decision.depth : std::ssize(decision.best.front().line) + 1);
}

// For the side to move. A move that ends the game has a known margin, even if the player gives only values.
double margin_of(const Decision& decision, const Position& position) {
  const Position next = position.is_over() ? position : position.after(decision.move);
  return next.is_over() ? next.margin(position.to_move()) : decision.choice().margin();
}

// Lines that it does not know, such as "set contempt", are ignored, as the protocol asks.
class NboardServer {
 public:
  NboardServer(const EngineOptions& options, LineReader& in, std::ostream& out)
      : engine_(options), in_(in), out_(out) {}

  // False for "quit".
  bool obey(const std::string& line) {
    const std::string lower = lower_case(line);
    std::vector<std::string> words = words_of(lower);
    words.resize(3);
    const std::string& command = words[0];
    if (command == "nboard") say("set myname Outflank");
    if (command == "set" && words[1] == "game")
      set_game(records::parse_ggf(line.substr(lower.find("game") + 4)));
    if (command == "set" && words[1] == "depth") engine_.set_depth(positive_number(words[2], 60));
    if (command == "move") play(nboard_fields(words[1]));
    if (command == "go") go();
    if (command == "hint") hint(positive_number(words[1], kMaxSize * kMaxSize));
    if (command == "analyze") analyze();
    if (command == "ping") say("pong " + words[1]);
    if (command == "learn") learn();
    return command != "quit";
  }

  void say(const std::string& line) { out_ << line << '\n' << std::flush; }

  // Between its own move and the opponent's.
  void ponder() {
    if (after_own_move_) engine_.ponder(*after_own_move_, [this] { return in_.has_input(); });
  }

 private:
  [[nodiscard]] std::string name(Move move) const { return nboard_move(move, engine_.position().size()); }

  [[nodiscard]] SearchControl until_ping(const std::optional<TimeLeft>& clock = std::nullopt) const {
    return {clock, [this] { return in_.has_waiting("ping"); }};
  }

  void set_game(const records::Record& record) {
    engine_.set_game(record);
    if (after_own_move_ && after_own_move_->position() != engine_.position()) after_own_move_.reset();
    clocks_ = record.clocks;
    for (std::optional<records::TimeControl>& clock : clocks_) {
      // With no main time, the first move has what every later one will have.
      if (clock && clock->seconds == 0)
        clock->seconds = clock->increment + std::exchange(clock->extension, 0);
    }
    Seat seat = record.start.to_move();
    for (int ply = 0; ply < record.moves.size(); ++ply, seat = other(seat)) {
      if (auto& clock = clocks_[seat])
        charge(*clock, record.moves[ply], record.annotation(ply).seconds.value_or(0));
    }
    if (clocks_[kBlack] && clocks_[kWhite]) engine_.prepare(true);
  }

  void play(const std::vector<std::string>& fields) {
    const std::optional<Move> move = parse_move(fields[0], engine_.position().size());
    if (!move) throw InputError("that is not a move");
    if (*move == kPass && engine_.position().is_over()) return;  // what `go` answers there
    LiveGame next = engine_.game();
    if (*move != kPass) next.pass_if_forced();
    const Seat seat = next.position().to_move();
    next.play(*move);

    const bool is_own = after_own_move_ && after_own_move_->position() == next.position();
    if (!is_own) after_own_move_.reset();
    // Where the controller leaves the time out, it keeps its own.
    const double seconds =
        fields[2].empty() && is_own ? own_seconds_ : std::strtod(fields[2].c_str(), nullptr);
    if (auto& clock = clocks_[seat]) charge(*clock, *move, std::isfinite(seconds) ? seconds : 0);
    engine_.advance(std::move(next));
  }

  void go() {
    const Stopwatch thinking;
    const Position& position = engine_.position();
    const auto& clock = clocks_[position.to_move()];
    const Decision decision = engine_.decide(
        engine_.game(),
        until_ping(clock ? std::optional(TimeLeft{clock->seconds, clock->increment}) : std::nullopt));
    own_seconds_ = thinking.seconds();
    say(fmt::format("=== {}/{:.2f}/{:.3f}", name(decision.move), margin_of(decision, position),
                    own_seconds_));
    if (!position.is_over()) after_own_move_.emplace(engine_.game()).play(decision.move);
  }

  void learn() {
    try {
      learn_game(engine_.player(), engine_.game().record(), engine_.threads());
    } catch (const std::runtime_error& error) {  // the controller still waits for its answer
      say(fmt::format("status Error: {}", error.what()));
    }
    say("learned");
  }

  void hint(int count) {
    if (const std::string known = nboard_book_lines(engine_.player(), engine_.position(), count);
        !known.empty()) {
      say(known + "status");
      return;
    }
    const auto lines_of = [this](const Decision& decision) {
      std::string text;
      for (const Candidate& hint : decision.best) {
        text += "search " + name(hint.move);
        for (const Move move : hint.line) text += name(move);
        text += fmt::format(" {:.2f} 0 {}\n", hint.margin(), depth_text(decision));
      }
      return text;
    };
    // Iterations are shown as they end, once the search has taken long enough for anyone to be waiting.
    constexpr double kPatienceSeconds = 0.5;
    const Stopwatch thinking;
    const auto show = [&](const Decision& so_far) {
      if (thinking.seconds() >= kPatienceSeconds) out_ << lines_of(so_far) << std::flush;
    };
    say(lines_of(engine_.hints(engine_.game(), count, until_ping(), show)) + "status");
  }

  // Unlike every other evaluation in the protocol, these are Black's.
  void analyze() {
    const Stopwatch thinking;
    records::Record record = engine_.game().record();
    for (auto plies = std::ssize(record.moves); plies >= 0; --plies) {
      record.moves.resize(plies);
      const LiveGame game(record);
      const double margin = margin_of(engine_.decide(game, until_ping()), game.position());
      if (thinking.seconds() >= SearchControl::kGraceSeconds && in_.has_waiting("ping")) break;
      say(fmt::format("analysis {} {:.2f}", plies,
                      game.position().to_move() == kBlack ? margin : 0 - margin));
    }
  }

  Engine engine_;
  std::array<std::optional<records::TimeControl>, 2> clocks_;  // what is left, by seat
  std::optional<LiveGame> after_own_move_;                     // of the last `go`, until the game moves on
  double own_seconds_ = 0;
  LineReader& in_;
  std::ostream& out_;
};

}  // namespace

void serve_nboard(const EngineOptions& options, LineReader& in, std::ostream& out) {
  NboardServer server(options, in, out);
  for (std::optional<LineReader::Line> line; out && (line = in.next());) {
    try {
      if (line->too_long) throw InputError("line too long");
      if (!server.obey(line->text)) return;
    } catch (const InputError& error) {
      server.say(fmt::format("status Error: {}", error.what()));  // the protocol has no other way to refuse
    }
    server.ponder();
  }
}

}  // namespace outflank::engine
