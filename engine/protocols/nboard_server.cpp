#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <ostream>

#include "common/error.h"
#include "common/stopwatch.h"
#include "common/text.h"
#include "engine/protocols/nboard.h"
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

// Lines that it does not know, such as "set contempt", are ignored, as the protocol asks.
class NboardServer {
 public:
  NboardServer(const EngineOptions& options, LineReader& in, std::ostream& out)
      : engine_(options), until_ping_{.called_off = [&in] { return in.has_waiting("ping"); }}, out_(out) {}

  // False for "quit".
  bool obey(const std::string& line) {
    const std::string lower = lower_case(line);
    std::vector<std::string> words = words_of(lower);
    words.resize(3);
    const std::string& command = words[0];
    if (command == "nboard") say("set myname Outflank");
    if (command == "set" && words[1] == "game")
      engine_.set_game(records::parse_ggf(line.substr(lower.find("game") + 4)));
    if (command == "set" && words[1] == "depth") engine_.set_depth(positive_number(words[2], 60));
    if (command == "move") play(nboard_fields(words[1])[0]);
    if (command == "go") go();
    if (command == "hint") hint(positive_number(words[1], kMaxSize * kMaxSize));
    if (command == "analyze") analyze();
    if (command == "ping") say("pong " + words[1]);
    if (command == "learn") say("learned");
    return command != "quit";
  }

  void say(const std::string& line) { out_ << line << '\n' << std::flush; }

 private:
  [[nodiscard]] std::string name(Move move) const { return nboard_move(move, engine_.position().size()); }

  void play(const std::string& square) {
    const std::optional<Move> move = parse_move(square, engine_.position().size());
    if (!move) throw InputError("that is not a move");
    if (*move == kPass && engine_.position().is_over()) return;  // what `go` answers there
    LiveGame next = engine_.game();
    if (*move != kPass) next.pass_if_forced();
    next.play(*move);
    engine_.advance(std::move(next));
  }

  void go() {
    const Stopwatch thinking;
    const Decision decision = engine_.decide(engine_.game(), until_ping_);
    say(fmt::format("=== {}/{:.2f}/{:.3f}", name(decision.move), expected_margin(decision),
                    thinking.seconds()));
  }

  void hint(int count) {
    for (const Candidate& hint : engine_.hints(engine_.game(), count, until_ping_)) {
      std::string line = name(hint.move);
      for (const Move move : hint.line) line += name(move);
      say(fmt::format("search {} {:.2f} 0 {}", line, hint.margin(),
                      hint.exact ? "100%" : std::to_string(hint.line.size() + 1)));
    }
    say("status");
  }

  void analyze() {
    const Stopwatch thinking;
    records::Record game = engine_.game().record();
    for (auto plies = std::ssize(game.moves); plies >= 0; --plies) {
      game.moves.resize(plies);
      const Decision decision = engine_.decide(LiveGame(game), until_ping_);
      if (thinking.seconds() >= Deadline::kGrace && until_ping_.called_off()) break;
      say(fmt::format("analysis {} {:.2f}", plies, expected_margin(decision)));
    }
  }

  Engine engine_;
  Deadline until_ping_;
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
  }
}

}  // namespace outflank::engine
