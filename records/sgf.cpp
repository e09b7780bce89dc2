#include "records/sgf.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "common/error.h"
#include "records/properties.h"

namespace outflank::records {
namespace {

Move parse_point(std::string_view value, int size) {
  const std::string text = lower_case(trimmed(value));
  const bool letters = text.size() == 2 && is_letter(text[0]) && is_letter(text[1]);
  const std::optional<Move> move =
      parse_move(letters ? text[0] + std::to_string(text[1] - 'a' + 1) : text, size);
  if (!move || *move == kPass || move_lines(*move) != 0) {
    throw InputError(fmt::format("{0} is not a square of the {1}x{1} board", excerpt(value), size));
  }
  return *move;
}

Move parse_sgf_move(std::string_view value, int size) {
  if (size == 16 && value == "pa") return parse_point(value, size);  // the top right corner, as two letters
  const std::string text = lower_case(trimmed(value));
  return text.empty() || text == "tt" || parse_move(text, size) == kPass ? kPass : parse_point(value, size);
}

// The properties that set the start, which may come in any order before the first move.
struct Setup {
  int size = 0;
  Seat to_move = kNobody;
  std::vector<Property> discs;

  // False for a property of another kind.
  bool take(const Property& property) {
    const auto& [name, value] = property;
    if (name == "sz") {
      const std::size_t colon = value.find(':');
      const std::optional<int> columns = parse_whole(value.substr(0, colon));
      if (!columns || columns != parse_whole(value.substr(colon + 1))) {
        throw InputError(fmt::format("SZ {} is not a square board's size", excerpt(value)));
      }
      size = Position(*columns).size();
    } else if (name == "pl") {
      const std::string side = lower_case(trimmed(value));
      if (side != "b" && side != "w") throw InputError(fmt::format("PL is {}, not B or W", excerpt(value)));
      to_move = side == "b" ? kBlack : kWhite;
    } else if (name == "ab" || name == "aw" || name == "ae") {
      discs.push_back(property);
    } else {
      return false;
    }
    return true;
  }

  [[nodiscard]] Position position(Seat first_mover) const {
    if (discs.empty())
      return Position::from_cells(Position(size).cells(), to_move == kWhite ? kWhite : kBlack);
    std::string cells(size * size, '-');
    for (const auto& [name, value] : discs) {
      if (value.empty()) continue;
      const std::size_t colon = value.find(':');  // between a rectangle's corners
      const Move first = parse_point(value.substr(0, colon), size);
      const Move last = parse_point(value.substr(colon + 1), size);
      if (first > last || first % size > last % size) {
        throw InputError(fmt::format("{} does not run from top left to bottom right", excerpt(value)));
      }
      for (Move square = first; square <= last; ++square) {
        if (square % size < first % size || square % size > last % size) continue;
        cells[square] = name == "ab" ? 'X' : name == "aw" ? 'O' : '-';
      }
    }
    return Position::from_cells(cells, to_move == kNobody ? first_mover : to_move);
  }
};

std::optional<Verdict> parse_sgf_result(const std::string& result, int squares) {
  if (result == "0" || result == "draw") return Verdict{};
  if (!result.starts_with("b+") && !result.starts_with("w+")) return std::nullopt;
  const std::string_view how = std::string_view(result).substr(2);
  const auto lead = static_cast<int>(std::lround(parse_decimal(how).value_or(squares)));
  Verdict verdict{result[0] == 'b' ? lead : -lead};
  if (how.starts_with('r')) verdict.reason = Verdict::Reason::kResigned;
  if (how.starts_with('t')) verdict.reason = Verdict::Reason::kTimedOut;
  return verdict;
}

std::string sgf_result(const Record& record) {
  const std::optional<int> margin = record.result();
  if (!margin) return "Void";
  if (*margin == 0) return "0";
  const std::string winner = *margin > 0 ? "B+" : "W+";
  const Verdict::Reason reason = record.verdict.value_or(Verdict{}).reason;
  if (reason == Verdict::Reason::kResigned) return winner + "R";
  if (reason == Verdict::Reason::kTimedOut) return winner + "T";
  return winner + std::to_string(std::abs(*margin));
}

std::string setup_text(const Position& start) {
  std::string text;
  for (const Seat seat : {kBlack, kWhite}) {
    if (start.discs(seat) > 0) text += seat == kBlack ? "AB" : "AW";
    for (Move square = 0; square < start.size() * start.size(); ++square) {
      if (start.owner(square) == seat) text += fmt::format("[{}]", move_name(square, start.size()));
    }
  }
  if (text.empty()) text = "AB[]";  // no setup at all would mean the standard start
  return fmt::format("{}PL[{}]", text, "BW"[start.to_move()]);
}

// The coming game's CA, which may follow the names that it applies to. Nothing if the text is UTF-8 whatever
// it says, as after an editor has saved it again.
std::string declared_charset(Input& input) {
  constexpr std::size_t kLongerThanAnyRoot = 4096;
  std::string head = lower_case(input.ahead(kLongerThanAnyRoot));
  head.resize(std::min(head.size(), head.find("gm[", head.find("gm[") + 1)));  // where another game begins
  const std::size_t start = head.find("ca[");
  if (start == std::string::npos || is_utf8_beyond_ascii(head)) return "";
  return std::string(trimmed(std::string_view(head).substr(start + 3, head.find(']', start) - start - 3)));
}

}  // namespace

bool read_sgf(Input& input, GameBuilder& game) {
  input.skip_blank_lines();
  if (input.peek() == Input::kEnd) return false;

  Setup setup{game.size()};
  std::map<std::string, std::string> texts;  // decoded last, since CA may follow them
  bool started = false;
  PropertyReader properties(input, declared_charset(input));
  while (const std::optional<Property> property = properties.next()) {
    const auto& [name, value] = *property;
    if (name == "b" || name == "w") {
      const Seat seat = name == "b" ? kBlack : kWhite;
      if (!started) game.start_from(setup.position(seat));
      started = true;
      game.play(parse_sgf_move(value, game.size()), seat);
    } else if (name == "gm") {
      if (trimmed(value) != "2") throw InputError(fmt::format("GM is {}, and Othello is 2", excerpt(value)));
    } else if (!setup.take(*property)) {
      texts.emplace(name, value);
    } else if (started && name != "pl") {
      throw InputError("the board is set up again after the first move");
    }
  }
  if (!started) game.start_from(setup.position(kBlack));

  const auto text = [&](const std::string& name) { return clean_name(texts[name], texts["ca"]); };
  Record& record = game.record();
  record.black = text("pb");
  record.white = text("pw");
  record.event = text("ev");
  record.date = text("dt");
  record.verdict = parse_sgf_result(lower_case(trimmed(texts["re"])), game.squares());
  return true;
}

std::string to_sgf(const Record& record) {
  constexpr int kMovesPerLine = 10;
  const int size = record.start.size();
  std::string text =
      fmt::format("(;FF[4]GM[2]CA[UTF-8]SZ[{}]{}{}{}{}RE[{}]\n{}", size, text_property("EV", record.event),
                  text_property("DT", record.date), text_property("PB", record.black),
                  text_property("PW", record.white), sgf_result(record), setup_text(record.start));
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    const Move move = record.moves[ply];
    text +=
        fmt::format("{};{}[{}]", ply % kMovesPerLine == 0 ? "\n" : "",
                    "BW"[(record.start.to_move() + ply) % 2], move == kPass ? "PA" : move_name(move, size));
  }
  return text + ")";
}

}  // namespace outflank::records
