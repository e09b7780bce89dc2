#include "records/obf.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <functional>

#include "common/error.h"
#include "records/move_text.h"

namespace outflank::records {
namespace {

bool in_word(int c) { return c > ' ' && c <= '~' && !is_one_of(c, ":;%#"); }

// The cells may be in groups, so the side to move is the last word.
Position read_position(Input& input) {
  std::string cells;
  std::string side;
  for (; in_word(input.peek()); input.skip_spaces()) {
    cells += side;
    side = input.take_while(in_word);
  }
  side = lower_case(side);
  const bool black = side == "x" || side == "*" || side == "b" || side == "black";
  const bool white = side == "o" || side == "w" || side == "white";
  if (!black && !white) {
    if (cells.empty()) input.fail_expecting("a board, a space and the side to move");
    throw InputError(fmt::format("the side to move is {}, not X or O", excerpt(side)));
  }
  return Position::from_cells(cells, black ? kBlack : kWhite);
}

ScoredMove read_score(Input& input, const GameBuilder& game) {
  const std::string name = input.take_while(in_word);
  input.skip_spaces();
  if (input.peek() != ':') input.fail_expecting("the colon of MOVE:SCORE");
  input.get();
  input.skip_spaces();
  const std::string number = input.take_while(in_word);
  if (input.peek() == Input::kEnd) input.fail_expecting("the score's ;");  // it may have lost a digit

  const std::optional<Move> move = parse_move(name, game.size());
  if (!move || !game.position().is_legal(*move)) {
    throw InputError(fmt::format("{} has a score, but is not legal for {}", excerpt(name),
                                 seat_name(game.position().to_move())));
  }
  const std::optional<int> score = parse_whole(number);
  if (!score || std::abs(*score) > game.squares()) {
    throw InputError(
        fmt::format("the score {0} is not a whole number from -{1} to {1}", excerpt(number), game.squares()));
  }
  return {*move, *score};
}

}  // namespace

bool read_obf(Input& input, GameBuilder& game) {
  for (input.skip_blank_lines(); input.peek() == ';'; input.skip_blank_lines()) input.skip_line();
  if (input.peek() == Input::kEnd) return false;
  Position start = read_position(input);
  if (game.position().traits().has_supply)
    start = Position(Game::reversi(start.size(), false)).with_cells(start.cells(), start.to_move());
  game.start_from(start);
  for (; input.peek() != '\n' && input.peek() != Input::kEnd; input.skip_spaces()) {
    if (input.peek() == ';') {
      input.get();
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
