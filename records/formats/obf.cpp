#include "records/formats/obf.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>

#include "common/error.h"
#include "records/position_text.h"
#include "records/syntax/move_text.h"
#include "records/transcript.h"

namespace outflank::records {
namespace {

bool in_word(int c) { return c > ' ' && c <= '~' && !is_one_of(c, ":;%#"); }

bool names_side(Input& input) { return input.looking_at("black") || input.looking_at("white"); }

bool begins_moves(Input& input) {
  const auto counts = [](int c) { return is_digit(c) && c != '0'; };
  const bool square = is_letter(input.peek()) && counts(input.peek(1));
  return square || (input.peek() == '1' && input.peek(1) == '.') || input.looking_at("pa") ||
         input.looking_at("ps");
}

// A signed or plain number that ends the line.
std::optional<int> coming_score(Input& input) {
  constexpr std::size_t kLongerThanAny = 16;
  const std::string_view rest = input.rest_of_line(kLongerThanAny);
  return rest.size() < kLongerThanAny ? parse_whole(rest.substr(0, rest.find_first_of(";%#"))) : std::nullopt;
}

bool fills_board(std::size_t cells) {
  const auto size = static_cast<std::size_t>(std::lround(std::sqrt(cells)));
  return size * size == cells && is_board_size(static_cast<int>(size));
}

// The length of the board's size and a space, which GGS puts first; or 0.
std::size_t size_prefix(Input& input) {
  const std::size_t digits = !is_digit(input.peek()) ? 0 : is_digit(input.peek(1)) ? 2 : 1;
  return digits > 0 && input.peek(digits) == ' ' ? digits + 1 : 0;
}

// The cells may be in groups. The side to move follows them, with or without a space, or on the next line.
Position read_position(Input& input, const Position& usual) {
  input.skip(size_prefix(input));
  std::vector<std::string> words;
  std::string cells;
  for (input.skip_spaces(); in_word(input.peek()) && !names_side(input) && !begins_moves(input);
       input.skip_spaces()) {
    if (!words.empty() && coming_score(input)) break;
    cells += words.emplace_back(input.take_while(in_word));
  }
  if (words.empty()) input.fail_expecting("a board, a space and the side to move");

  const bool last_is_alone = words.back().size() == 1 && words.size() < cells.size();
  std::string side;
  if (fills_board(cells.size()) && !last_is_alone && coming_score(input)) {
    side = "X";
  } else if (names_side(input) || (fills_board(cells.size()) && !last_is_alone)) {
    input.skip_blank_lines();
    if (!names_side(input) && (!in_word(input.peek()) || in_word(input.peek(1))))
      input.fail_expecting("the side to move after the board");
    side = input.take_while([](int c) { return is_letter(c) || c == '*'; });
    for (const std::string_view rest : {" to move", " to play", "'s turn"}) {
      if (input.looking_at(rest)) input.skip(rest.size());
    }
  } else {
    // Without a space or a line break, this may be the start of a larger board.
    if (words.back().size() > 1 && input.peek() == Input::kEnd &&
        cells.size() != usual.size() * usual.size() + 1)
      input.fail_expecting("the side to move");
    const std::size_t length = fills_board(cells.size() - words.back().size()) ? words.back().size() : 1;
    side = cells.substr(cells.size() - length);
    cells.resize(cells.size() - length);
  }
  const std::optional<Seat> mover = seat_named(side);
  const Position position = position_of_cells(cells, mover.value_or(kBlack), usual.game());
  if (!mover) throw InputError(fmt::format("the side to move is {}, not X or O", excerpt(lower_case(side))));
  return position;
}

int checked_score(std::string_view text, int squares) {
  const std::optional<int> score = parse_whole(text);
  if (score && std::abs(*score) <= squares) return *score;
  throw InputError(
      fmt::format("the score {0} is not a whole number from -{1} to {1}", excerpt(text), squares));
}

// Whether the rest of the line is moves, as Edax writes a game after its board, and not scores.
bool moves_come_next(Input& input) {
  const std::string_view rest = input.rest_of_line();
  const bool has_scores = rest.substr(0, rest.find_first_of(";%#")).find(':') != std::string_view::npos;
  return !has_scores && begins_moves(input);
}

ScoredMove read_score(Input& input, const GameBuilder& game) {
  const std::string name = input.take_while(in_word);
  input.skip_spaces();
  if (input.peek() != ':') input.fail_expecting("the colon of MOVE:SCORE");
  input.get();
  input.skip_spaces();
  const std::string number = input.take_while([](int c) { return in_word(c) || c > 127; });
  if (input.peek() == Input::kEnd) input.fail_expecting("the score's ;");  // it may have lost a digit

  const std::optional<Move> move = parse_move(name, game.size());
  if (!move || !game.position().is_legal(*move)) {
    throw InputError(fmt::format("{} has a score, but is not legal for {}", excerpt(name),
                                 seat_name(game.position().to_move())));
  }
  return {*move, checked_score(number, game.squares())};
}

}  // namespace

bool begins_like_obf(Input& input) {
  const std::size_t first = size_prefix(input);
  std::size_t cells = 0;
  while (cells < 4 && is_one_of(input.peek(first + cells), "XxOo*-._BbWw0")) ++cells;
  return cells == 4;
}

bool read_obf(Input& input, GameBuilder& game) {
  for (input.skip_blank_lines(); input.peek() == ';'; input.skip_blank_lines()) input.skip_line();
  if (input.peek() == Input::kEnd) return false;
  game.start_from(read_position(input, game.position()));
  input.skip_spaces();
  const bool has_semicolon = input.peek() == ';';
  if (has_semicolon) input.get();
  input.skip_spaces();
  if (coming_score(input)) {
    game.record().start_score =
        checked_score(input.take_while([](int c) { return in_word(c) || c > 127; }), game.squares());
    input.skip_line();
  } else if (!has_semicolon || moves_come_next(input)) {
    play_rest_of_line(input, game);
  }
  for (; input.peek() != '\n' && input.peek() != Input::kEnd; input.skip_spaces()) {
    if (input.peek() == ';') {
      input.get();
    } else if (input.looking_at("--:-127")) {  // Edax's end of the list
      input.skip(7);
    } else {
      game.record().scores.push_back(read_score(input, game));
    }
  }
  return true;
}

std::string to_obf(const Record& record) {
  const Position position = record.end();
  std::string text = fmt::format("{} {};", position.cells(), seat_letter(position.to_move()));
  if (!record.moves.empty()) return text;
  std::vector<ScoredMove> scores = record.scores;
  std::ranges::stable_sort(scores, std::greater(), &ScoredMove::score);
  for (const auto& [move, score] : scores)
    text += fmt::format(" {}:{:+};", capital_move_name(move, position.size()), score);
  return text;
}

}  // namespace outflank::records
