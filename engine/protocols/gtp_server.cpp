#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <ostream>

#include "common/error.h"
#include "common/stopwatch.h"
#include "common/text.h"
#include "engine/protocols/clock.h"
#include "engine/protocols/servers.h"

namespace outflank::engine {
namespace {

using Words = std::vector<std::string>;  // of a command, in lower case

constexpr std::size_t kLongestId = 20;

bool is_number(const std::string& word) { return word.find_first_not_of("0123456789") == std::string::npos; }

// GTP's times are whole, but a fraction does no harm. Some controllers count below zero.
double parse_amount(const std::string& word) {
  char* end = nullptr;
  const double amount = std::strtod(word.c_str(), &end);
  if (*end != '\0' || std::isnan(amount)) throw InputError("syntax error");
  return std::clamp(amount, 0.0, 1e9);
}

int parse_count(const std::string& word) {
  if (!is_number(word)) throw InputError("syntax error");
  return static_cast<int>(parse_amount(word));
}

Seat parse_colour(const std::string& colour) {
  if (colour == "b" || colour == "black" || colour == "x") return kBlack;
  if (colour == "w" || colour == "white" || colour == "o") return kWhite;
  throw InputError("syntax error");
}

// From "none", "absolute MAIN", "byoyomi MAIN PERIOD PERIODS" or "canadian MAIN PERIOD MOVES".
Clock parse_kgs_clock(const Words& words) {
  const auto is = [&](std::string_view system, std::size_t numbers) {
    return words.size() == numbers + 1 && words[0] == system;
  };
  if (is("none", 0)) return {};
  if (is("absolute", 1)) return {parse_amount(words[1])};
  if (!is("byoyomi", 3) && !is("canadian", 3)) throw InputError("syntax error");
  const double main_time = parse_amount(words[1]);
  const double period = parse_amount(words[2]);
  const int count = parse_count(words[3]);
  if (count == 0) return {main_time};
  return words[0] == "byoyomi" ? Clock::japanese(main_time, period) : Clock(main_time, period, count);
}

// A command refuses by throwing InputError, and then changes nothing.
class GtpServer {
 public:
  explicit GtpServer(const EngineOptions& options) : engine_(options) {}

  std::string answer(const std::string& name, const Words& arguments) {
    const auto command = std::ranges::find(commands_, name, &Command::name);
    if (command == commands_.end()) throw InputError("unknown command");
    if (command->arguments && arguments.size() != *command->arguments) throw InputError("syntax error");
    return command->answer(arguments);
  }

  // Between its own move and the opponent's.
  void ponder(LineReader& in) {
    if (position() == after_own_move_) engine_.ponder(engine_.game(), [&in] { return in.has_input(); });
  }

 private:
  struct Command {
    std::string_view name;
    std::optional<int> arguments;  // how many, if that is fixed
    std::function<std::string(const Words&)> answer;
  };

  [[nodiscard]] const Position& position() const { return engine_.position(); }

  std::string start_from(const Position& start) {
    engine_.set_game({.start = start});
    set_clocks(full_clock_);
    return "";
  }

  std::string boardsize(int size) {
    if (!engine_.plays_on(size)) throw InputError("unacceptable size");
    return start_from(Position(size));
  }

  std::string set_up(const std::string& cells, Seat seat) {
    if (cells.size() != position().cells().size()) throw InputError("unacceptable size");
    return start_from(Position::from_cells(cells, seat));
  }

  // The game with `seat` to move if a pass that the controller left out makes it so.
  [[nodiscard]] LiveGame turned_to(Seat seat) const {
    LiveGame game = engine_.game();
    if (game.position().to_move() != seat) game.pass_if_forced();
    return game;
  }

  std::string play(Seat seat, const std::string& square) {
    const std::optional<Move> move = parse_move(square, position().size());
    if (!move) throw InputError("illegal move");
    LiveGame game = turned_to(seat);
    if (*move != kPass || !position().is_over()) {
      if (game.position().to_move() != seat || !game.position().is_legal(*move))
        throw InputError("illegal move");
      game.play(*move);
    }
    engine_.advance(std::move(game));
    return "";
  }

  std::string genmove(Seat seat, bool and_play) {
    const LiveGame game = turned_to(seat);
    if (game.position().to_move() != seat && !position().is_over()) {
      if (Position::from_cells(position().cells(), seat).can_place()) throw InputError("wrong color");
      return "pass";
    }
    const Stopwatch thinking;
    const Decision decision =
        game.position().can_place() ? engine_.decide(game, {clocks_[seat].left()}) : Decision();
    if (decision.resigns) return "resign";
    std::string name = move_name(decision.move, position().size());
    if (!and_play) return name;
    play(seat, name);
    clocks_[seat].spend(thinking.seconds());
    after_own_move_ = position();
    return name;
  }

  std::string set_clocks(const Clock& full) {
    full_clock_ = full;
    clocks_ = {full, full};
    engine_.prepare(full.left().has_value());
    return "";
  }

  std::string time_left(Seat seat, double seconds, int moves) {
    clocks_[seat].set_left(seconds, moves);
    engine_.prepare(clocks_[seat].left().has_value());
    return "";
  }

  // A line a move: the move, its value in discs, and the play expected after it.
  std::string hints(int count) {
    LiveGame game = engine_.game();
    game.pass_if_forced();
    Words lines;
    const Decision decision = engine_.hints(game, count, {clocks_[game.position().to_move()].left()});
    for (const Candidate& hint : decision.best) {
      lines.push_back(fmt::format("{} {:+.2f}", move_name(hint.move, position().size()), hint.margin()));
      for (const Move move : hint.line) lines.back() += " " + move_name(move, position().size());
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
  }

  std::string undo() {
    engine_.undo();
    return "";
  }

  [[nodiscard]] std::string final_score() const {
    if (!position().is_over()) throw InputError("cannot score");
    const int margin = position().margin(kBlack);
    return margin == 0 ? "0" : fmt::format("{}+{}", margin > 0 ? 'B' : 'W', std::abs(margin));
  }

  [[nodiscard]] std::string showboard() const {
    std::string text = "\n" + position().diagram();
    if (text.ends_with('\n')) text.pop_back();  // an empty line would end the answer
    return text;
  }

  [[nodiscard]] Words names() const {
    Words list;
    for (const Command& command : commands_) list.emplace_back(command.name);
    return list;
  }

  Engine engine_;
  Clock full_clock_;
  std::array<Clock, 2> clocks_;
  std::optional<Position> after_own_move_;
  std::vector<Command> commands_ = {
      {"protocol_version", 0, [](const Words&) { return "2"; }},
      {"name", 0, [](const Words&) { return "Outflank"; }},
      {"version", 0, [](const Words&) { return OUTFLANK_VERSION; }},
      {"known_command", 1,
       [this](const Words& a) { return std::ranges::count(names(), a[0]) > 0 ? "true" : "false"; }},
      {"list_commands", 0, [this](const Words&) { return fmt::format("{}", fmt::join(names(), "\n")); }},
      {"list_games", 0, [](const Words&) { return "Othello"; }},
      {"set_game", 1,
       [](const Words& a) { return a[0] == "othello" ? "" : throw InputError("unsupported game"); }},
      {"boardsize", 1, [this](const Words& a) { return boardsize(parse_count(a[0])); }},
      {"clear_board", 0, [this](const Words&) { return start_from(Position(position().size())); }},
      {"grhino-setup_board", 2, [this](const Words& a) { return set_up(a[0], parse_colour(a[1])); }},
      {"komi", 1, [](const Words&) { return ""; }},  // GTP requires it; Othello has none
      {"play", 2, [this](const Words& a) { return play(parse_colour(a[0]), a[1]); }},
      {"genmove", 1, [this](const Words& a) { return genmove(parse_colour(a[0]), true); }},
      {"reg_genmove", 1, [this](const Words& a) { return genmove(parse_colour(a[0]), false); }},
      {"outflank-hint", 1, [this](const Words& a) { return hints(parse_count(a[0])); }},
      {"time_settings", 3,
       [this](const Words& a) {
         return set_clocks({parse_amount(a[0]), parse_amount(a[1]), parse_count(a[2])});
       }},
      {"kgs-time_settings", std::nullopt, [this](const Words& a) { return set_clocks(parse_kgs_clock(a)); }},
      {"time_left", 3,
       [this](const Words& a) {
         return time_left(parse_colour(a[0]), parse_amount(a[1]), parse_count(a[2]));
       }},
      {"undo", 0, [this](const Words&) { return undo(); }},
      {"final_score", 0, [this](const Words&) { return final_score(); }},
      {"showboard", 0, [this](const Words&) { return showboard(); }},
      {"quit", 0, [](const Words&) { return ""; }}};
};

}  // namespace

void serve_gtp(const EngineOptions& options, LineReader& in, std::ostream& out) {
  GtpServer server(options);
  for (std::optional<LineReader::Line> line; out && (line = in.next());) {
    Words words = words_of(lower_case(line->text.substr(0, line->text.find('#'))));
    if (words.empty()) continue;
    const std::string id = is_number(words[0]) && words[0].size() <= kLongestId ? words[0] : "";
    if (!id.empty()) words.erase(words.begin());
    try {
      if (line->too_long) throw InputError("line too long");
      if (words.empty()) throw InputError("unknown command");
      const std::string answer = server.answer(words[0], {words.begin() + 1, words.end()});
      out << '=' << id << ' ' << answer << "\n\n" << std::flush;
      if (words[0] == "quit") return;
    } catch (const InputError& refusal) {
      out << '?' << id << ' ' << refusal.what() << "\n\n" << std::flush;
    }
    server.ponder(in);
  }
}

}  // namespace outflank::engine
