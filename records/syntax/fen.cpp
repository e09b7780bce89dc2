#include "records/syntax/fen.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.h"
#include "records/input.h"
#include "rules/game.h"

namespace outflank::records {

Position parse_fen(std::string_view text) {
  const auto wrong = [&] { return InputError(fmt::format("the FEN {} is not a position", excerpt(text))); };
  const auto size = static_cast<std::size_t>(std::ranges::count(text, '/') + 1);
  if (size > kMaxSize) throw wrong();
  Input input(Input::Bytes{trimmed(text)});
  std::string cells;
  for (std::size_t rows = 1; rows <= size; ++rows) {
    std::string row;
    while (row.size() < size) {
      if (is_one_of(input.peek(), "pP")) {
        row += input.get() == 'p' ? 'X' : 'O';
      } else if (const std::optional<int> empties = parse_whole(input.take_while(is_digit))) {
        row.append(*empties, '-');
      } else {
        throw wrong();
      }
    }
    if (row.size() != size || input.get() != (rows < size ? '/' : ' ')) throw wrong();
    cells.insert(0, row);
  }
  input.skip_spaces();
  if (!is_one_of(input.peek(), "bw")) throw wrong();
  return Position::from_cells(cells, input.peek() == 'b' ? kBlack : kWhite);
}

std::string to_fen(const Position& position) {
  const int size = position.size();
  std::string text;
  for (int row = size - 1; row >= 0; --row) {
    int empties = 0;
    for (int column = 0; column < size; ++column) {
      const Seat owner = position.owner(row * size + column);
      if (owner == kNobody) {
        ++empties;
        continue;
      }
      if (empties > 0) text += std::to_string(empties);
      empties = 0;
      text += "pP"[owner];
    }
    if (empties > 0) text += std::to_string(empties);
    text += row > 0 ? '/' : ' ';
  }
  return text + "bw"[position.to_move()] + " - - 0 1";
}

}  // namespace outflank::records
