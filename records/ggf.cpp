#include "records/ggf.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/error.h"
#include "records/game_builder.h"
#include "records/properties.h"

namespace outflank::records {
namespace {

// What follows the result for each Verdict::Reason.
constexpr std::array<std::string_view, 4> kReasonSuffixes = {"", ":r", ":t", ":s"};

// From "8 -------- ... *": the size, the cells and the side to move.
Position parse_board(std::string_view value) {
  std::string text = lower_case(value);
  std::erase_if(text, [](char c) { return is_one_of(c, " \t\n"); });
  const std::size_t digits = std::ranges::find_if_not(text, is_digit) - text.begin();
  const int size = parse_whole(text.substr(0, digits)).value_or(0);
  if (size == 0 || text.size() != digits + size * size + 1 || !is_one_of(text.back(), "*xo")) {
    throw InputError("BO does not hold a size, that board's squares and the side to move");
  }
  return Position::from_cells(text.substr(digits, size * size), text.back() == 'o' ? kWhite : kBlack);
}

std::string board_text(const Position& position) {
  std::string cells = position.cells();
  std::ranges::replace(cells, 'X', '*');
  std::string text = std::to_string(position.size());
  for (std::size_t row = 0; row < cells.size(); row += position.size()) {
    text += " " + cells.substr(row, position.size());
  }
  return text + (position.to_move() == kBlack ? " *" : " O");
}

// The server takes the komi off the margin; a Verdict is in discs.
std::optional<Verdict> parse_ggf_result(std::string_view result, double komi) {
  const std::size_t colon = std::min(result.find(':'), result.size());
  const std::optional<double> margin = parse_decimal(result.substr(0, colon));
  if (!margin) return std::nullopt;
  Verdict verdict{static_cast<int>(std::lround(*margin + komi))};
  const auto* const suffix = std::ranges::find(kReasonSuffixes, result.substr(colon));
  if (suffix != kReasonSuffixes.end()) verdict.reason = Verdict::Reason(suffix - kReasonSuffixes.begin());
  return verdict;
}

std::string ggf_result(const Record& record) {
  const std::optional<int> margin = record.result();
  if (!margin) return "?";
  const Verdict::Reason reason = record.verdict.value_or(Verdict{}).reason;
  return fmt::format("{:+}.000{}", *margin, kReasonSuffixes[static_cast<int>(reason)]);
}

}  // namespace

bool read_ggf(Input& input, GameBuilder& game) {
  for (input.skip_blank_lines(); input.peek() == ';'; input.skip_blank_lines()) input.skip_line();
  if (input.peek() == Input::kEnd) return false;
  const std::string games_on_line = input.take_while(is_digit);  // in the server's archives
  input.skip_blank_lines();

  Record& record = game.record();
  std::string result;
  double komi = 0;
  PropertyReader properties(input);
  while (const std::optional<Property> property = properties.next()) {
    const auto& [name, value] = *property;
    const std::string word = lower_case(trimmed(value));
    if (name == "b" || name == "w") {
      game.play(trimmed(word.substr(0, word.find('/'))), name == "b" ? kBlack : kWhite);
    } else if (name == "bo") {
      game.start_from(parse_board(word));
    } else if (name == "gm" && word != "othello" && word != "reversi") {
      throw InputError(fmt::format("GM is {}, not Othello", excerpt(value)));
    } else if (name == "ty" && is_one_of('a', word.substr(0, word.find("rand")))) {
      throw InputError(fmt::format("TY {} is anti-Othello, which the fewest discs win", excerpt(value)));
    }
    if (name == "pb") record.black = clean_name(value);
    if (name == "pw") record.white = clean_name(value);
    if (name == "pc") record.event = clean_name(value);
    if (name == "dt") record.date = clean_name(value);
    if (name == "re") result = word;
    if (name == "km") komi = parse_decimal(word).value_or(0);
  }
  if (games_on_line == "2" && input.peek() == Input::kEnd) input.fail_expecting("the line's second game");
  record.verdict = parse_ggf_result(result, komi);
  return true;
}

Record parse_ggf(std::string_view one_game) {
  Input input(Input::Bytes{one_game});
  GameBuilder game(8);
  try {
    if (!read_ggf(input, game)) throw InputError("there is no game");
    input.skip_blank_lines();
    if (input.peek() != Input::kEnd) input.fail_expecting("nothing after the game");
  } catch (const InputError& error) {
    throw InputError(fmt::format("ply {}: {}", game.ply(), error.what()));
  }
  Record record = game.finish();
  if (record.end() != game.position()) record.moves.push_back(kPass);
  return record;
}

std::string to_ggf(const Record& record) {
  const int size = record.start.size();
  std::string text =
      fmt::format("(;GM[Othello]{}{}{}{}RE[{}]TY[{}]BO[{}]", text_property("PC", record.event),
                  text_property("DT", record.date), text_property("PB", record.black),
                  text_property("PW", record.white), ggf_result(record), size, board_text(record.start));
  Seat seat = record.start.to_move();
  for (const Move move : record.moves) {
    const std::string name = move == kPass ? "PA" : fmt::format("{:c}{}", 'A' + move % size, move / size + 1);
    text += fmt::format("{}[{}]", "BW"[seat], name);
    seat = other(seat);
  }
  return text + ";)";
}

}  // namespace outflank::records
