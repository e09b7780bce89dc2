#include "records/formats/sgf.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <utility>
#include <vector>

#include "common/error.h"
#include "records/syntax/properties.h"
#include "records/syntax/result_text.h"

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

std::string sgf_result(const Record& record) {
  const std::optional<int> margin = record.result();
  if (!margin) return "Void";
  if (*margin == 0) return "0";
  const std::string winner = *margin > 0 ? "B+" : "W+";
  constexpr std::array<std::string_view, 5> kReasons = {"", "R", "T", "", "F"};  // for each Verdict::Reason
  const std::string_view reason = kReasons[static_cast<int>(record.verdict.value_or(Verdict{}).reason)];
  return winner +
         (reason.empty() && record.score() ? std::to_string(std::abs(*margin)) : std::string(reason));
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

// Turns the coming game into UTF-8 from its CA, which may follow the names that it applies to. That comes
// before any parsing, since in Shift_JIS or Big5 a character's second byte may be \ or ].
void decode_game(Input& input) {
  constexpr std::size_t kLongerThanAnyRoot = 4096;
  std::string text;
  std::size_t end = std::string::npos;
  for (std::size_t wanted = kLongerThanAnyRoot; end == std::string::npos; wanted *= 2) {
    text = lower_case(input.ahead(wanted));
    const auto second = [&](std::string_view name) { return text.find(name, text.find(name) + 1); };
    const std::size_t in_next_game = std::min(second("gm["), second("ca["));
    if (in_next_game != std::string::npos) end = text.rfind('(', in_next_game);
    if (end == std::string::npos && (text.size() < wanted || text.find("ca[") == std::string::npos))
      end = text.size();
  }
  const std::size_t start = text.find("ca[");
  if (start >= end) return;
  const std::string charset(
      trimmed(std::string_view(text).substr(start + 3, text.find(']', start) - start - 3)));
  if (charset.starts_with("utf")) return;  // an editor may since have saved it as anything
  input.decode(end,
               charset == "shift_jis" ? "cp932" : clean_name(charset));  // strict Shift_JIS has no backslash
}

std::string sgf_move(Move move, Seat seat, int size) {
  return fmt::format(";{}[{}]", "BW"[seat], move == kPass ? "PA" : move_name(move, size));
}

// The properties that follow a move. V is for Black.
std::string sgf_notes(const Record& record, std::size_t ply, Seat seat) {
  constexpr std::array<std::string_view, 4> kFaults = {"", "DO[]", "BM[1]", "BM[2]"};
  std::string text;
  if (const std::optional<double> value = record.annotation(ply).evaluation;
      value && !record.annotator.empty())
    text = fmt::format("V[{:.2f}]", seat == kBlack ? *value : 0 - *value);
  const auto remark = record.remarks.find(ply);
  if (remark == record.remarks.end()) return text;
  return text + std::string(kFaults[static_cast<int>(remark->second.fault)]) +
         text_property("C", remark->second.comment);
}

std::string sgf_variations(const Record& record, std::size_t ply, Seat seat) {
  const auto remark = record.remarks.find(ply);
  if (remark == record.remarks.end()) return "";
  std::string text;
  for (const std::vector<Move>& variation : remark->second.variations) {
    std::string moves;
    for (Seat mover = seat; const Move move : variation)
      moves += sgf_move(move, std::exchange(mover, other(mover)), record.start.size());
    if (!moves.empty()) text += "\n(" + moves + ")";
  }
  return text;
}

// A move with a variation opens a fork, whose first branch is the rest of the game.
std::string sgf_moves(const Record& record) {
  constexpr int kMovesPerLine = 10;
  const int size = record.start.size();
  std::string text;
  std::string later_branches;
  Seat seat = record.start.to_move();
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply, seat = other(seat)) {
    if (ply % kMovesPerLine == 0) text += '\n';
    if (const std::string branches = sgf_variations(record, ply, seat); !branches.empty()) {
      text += '(';
      later_branches.insert(0, ")" + branches);
    }
    text += sgf_move(record.moves[ply], seat, size) + sgf_notes(record, ply, seat);
  }
  return text + later_branches;
}

}  // namespace

bool read_sgf(Input& input, GameBuilder& game) {
  input.skip_blank_lines();
  if (input.peek() == Input::kEnd) return false;

  Setup setup{game.size()};
  std::map<std::string, std::string> texts;
  bool started = false;
  decode_game(input);
  PropertyReader properties(input);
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

  const auto text = [&](const std::string& name) { return clean_name(texts[name]); };
  Record& record = game.record();
  record.black = text("pb");
  record.white = text("pw");
  record.event = text("ev");
  record.date = text("dt");
  record.verdict = parse_result(texts["re"]);
  return true;
}

std::string to_sgf(const Record& record) {
  return fmt::format("(;FF[4]GM[2]CA[UTF-8]SZ[{}]{}{}{}{}{}RE[{}]\n{}{})", record.start.size(),
                     text_property("EV", record.event), text_property("DT", record.date),
                     text_property("PB", record.black), text_property("PW", record.white),
                     text_property("AN", record.annotator), sgf_result(record), setup_text(record.start),
                     sgf_moves(record));
}

}  // namespace outflank::records
