#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <istream>
#include <ostream>

#include "arena/servers.h"
#include "arena/text.h"
#include "common/error.h"
#include "common/random.h"
#include "rules/game.h"

namespace outflank {
namespace {

using Words = std::vector<std::string>;

bool is_number(const std::string& word) { return word.find_first_not_of("0123456789") == std::string::npos; }

Seat parse_colour(const std::string& word) {
  const std::string colour = lower_case(word);
  if (colour == "b" || colour == "black" || colour == "x") return kBlack;
  if (colour == "w" || colour == "white" || colour == "o") return kWhite;
  throw InputError("syntax error");
}

// A command refuses by throwing InputError, and then changes nothing.
class GtpServer {
 public:
  explicit GtpServer(const Service& service)
      : service_(service), random_(service.seed), history_{Table(Position(service.size))} {}

  std::string answer(const std::string& name, const Words& arguments) {
    const auto command = std::ranges::find(commands_, name, &Command::name);
    if (command == commands_.end()) throw InputError("unknown command");
    if (arguments.size() != command->arguments) throw InputError("syntax error");
    return command->answer(arguments);
  }

 private:
  struct Command {
    std::string_view name;
    int arguments;
    std::function<std::string(const Words&)> answer;
  };

  [[nodiscard]] const Position& position() const { return history_.back().position(); }

  std::string start_from(const Position& start) {
    service_.player.check_start(start);
    history_ = {Table(start)};
    service_.player.new_game(0);
    return "";
  }

  std::string boardsize(const std::string& word) {
    if (!is_number(word)) throw InputError("syntax error");
    const int size = word.size() <= 2 ? std::stoi(word) : 0;
    if (size != service_.size && !(service_.any_size && is_board_size(size)))
      throw InputError("unacceptable size");
    return start_from(Position(size));
  }

  std::string set_up(const std::string& cells, Seat seat) {
    if (cells.size() != position().cells().size()) throw InputError("unacceptable size");
    return start_from(Position::from_cells(cells, seat));
  }

  // The game with `seat` to move if a pass that the controller left out makes it so.
  [[nodiscard]] Table turned_to(Seat seat) const {
    Table table = history_.back();
    if (table.position().to_move() != seat) table.pass_if_forced();
    return table;
  }

  std::string play(Seat seat, const std::string& square) {
    const std::optional<Move> move = parse_move(square, position().size());
    if (!move) throw InputError("illegal move");
    Table table = turned_to(seat);
    if (*move != kPass || !position().is_over()) {
      if (table.position().to_move() != seat || !table.position().is_legal(*move))
        throw InputError("illegal move");
      table.play(*move);
    }
    history_.push_back(std::move(table));
    return "";
  }

  std::string genmove(Seat seat, bool and_play) {
    const Table table = turned_to(seat);
    if (table.position().to_move() != seat && !position().is_over()) {
      if (Position::from_cells(position().cells(), seat).can_place()) throw InputError("wrong color");
      return "pass";
    }
    const Move move =
        table.position().can_place() ? service_.player.decide_one(table, random_.next()).move : kPass;
    const std::string name = move_name(move, position().size());
    if (and_play) play(seat, name);
    return name;
  }

  std::string undo() {
    if (history_.size() == 1) throw InputError("cannot undo");
    history_.pop_back();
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

  const Service& service_;
  Random random_;
  std::vector<Table> history_;  // the game after each command that `undo` can take back
  std::vector<Command> commands_ = {
      {"protocol_version", 0, [](const Words&) { return "2"; }},
      {"name", 0, [](const Words&) { return "Outflank"; }},
      {"version", 0, [](const Words&) { return OUTFLANK_VERSION; }},
      {"known_command", 1,
       [this](const Words& a) { return std::ranges::count(names(), a[0]) > 0 ? "true" : "false"; }},
      {"list_commands", 0, [this](const Words&) { return fmt::format("{}", fmt::join(names(), "\n")); }},
      {"list_games", 0, [](const Words&) { return "Othello"; }},
      {"set_game", 1,
       [](const Words& a) {
         return lower_case(a[0]) == "othello" ? "" : throw InputError("unsupported game");
       }},
      {"boardsize", 1, [this](const Words& a) { return boardsize(a[0]); }},
      {"clear_board", 0, [this](const Words&) { return start_from(Position(position().size())); }},
      {"grhino-setup_board", 2, [this](const Words& a) { return set_up(a[0], parse_colour(a[1])); }},
      {"komi", 1, [](const Words&) { return ""; }},  // GTP requires it; Othello has none
      {"play", 2, [this](const Words& a) { return play(parse_colour(a[0]), a[1]); }},
      {"genmove", 1, [this](const Words& a) { return genmove(parse_colour(a[0]), true); }},
      {"reg_genmove", 1, [this](const Words& a) { return genmove(parse_colour(a[0]), false); }},
      {"undo", 0, [this](const Words&) { return undo(); }},
      {"final_score", 0, [this](const Words&) { return final_score(); }},
      {"showboard", 0, [this](const Words&) { return showboard(); }},
      {"quit", 0, [](const Words&) { return ""; }}};
};

}  // namespace

void serve_gtp(const Service& service, std::istream& in, std::ostream& out) {
  GtpServer server(service);
  for (std::string line; out && std::getline(in, line);) {
    Words words = words_of(line.substr(0, line.find('#')));
    if (words.empty()) continue;
    const std::string id = is_number(words[0]) ? words[0] : "";
    if (!id.empty()) words.erase(words.begin());
    try {
      if (words.empty()) throw InputError("unknown command");
      const std::string answer = server.answer(words[0], {words.begin() + 1, words.end()});
      out << '=' << id << ' ' << answer << "\n\n" << std::flush;
      if (words[0] == "quit") return;
    } catch (const InputError& refusal) {
      out << '?' << id << ' ' << refusal.what() << "\n\n" << std::flush;
    }
  }
}

}  // namespace outflank
