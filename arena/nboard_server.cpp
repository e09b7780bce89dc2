#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <istream>
#include <ostream>

#include "arena/nboard.h"
#include "arena/servers.h"
#include "arena/text.h"
#include "common/error.h"
#include "common/random.h"
#include "common/stopwatch.h"
#include "records/ggf.h"

namespace outflank {
namespace {

// The command line fixes the player, so "set depth" and "set contempt" are among the lines that are ignored.
class NboardServer {
 public:
  NboardServer(const Service& service, std::ostream& out)
      : service_(service), out_(out), random_(service.seed), table_(Position(service.size)) {}

  // `words` has at least two entries, which may be empty.
  void obey(const std::string& line, const std::vector<std::string>& words) {
    const std::string& command = words[0];
    if (command == "nboard") say("set myname Outflank");
    if (command == "set" && words[1] == "game") set_game(line.substr(line.find("game") + 4));
    if (command == "move") play(nboard_fields(words[1])[0]);
    if (command == "go") go();
    if (command == "hint") hint(std::strtol(words[1].c_str(), nullptr, 10));
    if (command == "analyze") analyze();
    if (command == "ping") say("pong " + words[1]);
    if (command == "learn") say("learned");
  }

  void say(const std::string& line) { out_ << line << '\n' << std::flush; }

 private:
  Decision decide(const Table& table) { return service_.player.decide_one(table, random_.next()); }
  [[nodiscard]] std::string name(Move move) const { return nboard_move(move, table_.position().size()); }

  void set_game(const std::string& text) {
    Record game = parse_ggf(text);
    if (game.start.size() != service_.size && !service_.any_size) {
      throw InputError(fmt::format("this player is for {0}x{0}", service_.size));
    }
    service_.player.check_start(game.start);
    table_ = Table(std::move(game));
    service_.player.new_game(0);
  }

  void play(const std::string& square) {
    const std::optional<Move> move = parse_move(square, table_.position().size());
    if (!move) throw InputError(fmt::format("'{}' is not a move", square));
    Table next = table_;
    if (*move != kPass) next.pass_if_forced();
    next.play(*move);
    table_ = std::move(next);
  }

  void go() {
    const Stopwatch thinking;
    const Decision decision = decide(table_);
    say(fmt::format("=== {}/{:.2f}/{:.3f}", name(decision.move), expected_margin(decision),
                    thinking.seconds()));
  }

  // A search values only its best move, so for more each move gets a search of its own.
  void hint(long count) {
    std::vector<std::pair<double, Move>> hints;
    if (count <= 1 || !table_.position().can_place()) {
      const Decision decision = decide(table_);
      hints.emplace_back(expected_margin(decision), decision.move);
    } else {
      for (const Move move : table_.position().legal_moves()) {
        Table next = table_;
        next.play(move);
        hints.emplace_back(0 - expected_margin(decide(next)), move);
      }
      std::ranges::sort(hints, std::greater());
      if (hints.size() > count) hints.resize(count);
    }
    for (const auto& [discs, move] : hints) say(fmt::format("search {} {:.2f} 0 1", name(move), discs));
    say("status");
  }

  void analyze() {
    Record game = table_.record();
    for (auto plies = std::ssize(game.moves); plies >= 0; --plies) {
      game.moves.resize(plies);
      say(fmt::format("analysis {} {:.2f}", plies, expected_margin(decide(Table(game)))));
    }
  }

  const Service& service_;
  std::ostream& out_;
  Random random_;
  Table table_;
};

}  // namespace

void serve_nboard(const Service& service, std::istream& in, std::ostream& out) {
  NboardServer server(service, out);
  for (std::string line; out && std::getline(in, line);) {
    std::vector<std::string> words = words_of(line);
    words.resize(2);
    if (words[0] == "quit") return;
    try {
      server.obey(line, words);
    } catch (const InputError& error) {
      server.say(fmt::format("status Error: {}", error.what()));  // the protocol has no other way to refuse
    }
  }
}

}  // namespace outflank
