#include "records/formats/diagram.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "common/error.h"
#include "records/position_text.h"

namespace outflank::records {
namespace {

// A line's words, in lower case and without a drawn board's frame.
std::vector<std::string> unframed_words(std::string_view line) {
  std::string text = lower_case(line);
  std::ranges::replace(text, '|', ' ');
  return words_of(text);
}

// The columns' letters, or a rule such as "+---+---+".
bool is_frame(std::string_view line) {
  std::string text;
  for (const std::string& word : unframed_words(line)) text += word;
  return text.starts_with("abcd") || text.starts_with("+-");
}

// The cells of the row with this number, or none if the line is something else. Only a numbered row may have
// other text beside it.
std::string row_cells(std::string_view line, std::size_t number) {
  const std::vector<std::string> words = unframed_words(line);
  auto word = words.begin();
  const bool is_numbered = word != words.end() && *word == std::to_string(number);
  if (is_numbered) ++word;
  std::string cells;
  for (; word != words.end() && word->find_first_not_of("xo*-._bw0") == std::string::npos; ++word)
    cells += *word;
  return is_board_size(static_cast<int>(cells.size())) && (is_numbered || word == words.end()) ? cells : "";
}

// From "... Black to move", "White's turn" or "X" alone.
std::optional<Seat> mover_named_in(std::string_view line) {
  const std::vector<std::string> words = unframed_words(line);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words.size() > 1 && (i + 1 == words.size() || (words[i + 1] != "to" && words[i + 1] != "turn")))
      continue;
    if (const auto seat = seat_named(words[i].substr(0, words[i].find_first_of("';")))) return seat;
  }
  return std::nullopt;
}

void skip_frame(Input& input) {
  for (input.skip_blank_lines(); is_frame(input.rest_of_line()); input.skip_blank_lines()) input.skip_line();
}

}  // namespace

bool begins_like_diagram(Input& input) {
  if (is_frame(input.rest_of_line())) return true;
  const std::size_t size = row_cells(input.rest_of_line(), 1).size();
  if (size == 0) return false;
  Input lines(Input::Bytes{input.ahead(256)});
  lines.skip_line();
  skip_frame(lines);
  return row_cells(lines.rest_of_line(), 2).size() == size;
}

bool read_diagram(Input& input, GameBuilder& game) {
  skip_frame(input);
  if (input.peek() == Input::kEnd) return false;
  const std::size_t size = row_cells(input.rest_of_line(), 1).size();
  std::string cells;
  std::optional<Seat> mover;
  for (std::size_t row = 1; row == 1 || row <= size; ++row, input.skip_line(), skip_frame(input)) {
    const std::string more = row_cells(input.rest_of_line(), row);
    if (more.empty() || more.size() != size) input.fail_expecting(fmt::format("row {} of a board", row));
    cells += more;
    if (!mover) mover = mover_named_in(input.rest_of_line());
  }
  if (const std::optional<Seat> below = mover_named_in(input.rest_of_line());
      below && row_cells(input.rest_of_line(), 1).empty()) {
    mover = below;
    input.skip_line();
  }
  game.mark_text_read();
  const Position blacks = position_of_cells(cells, kBlack, game.position().game());
  const Position whites = position_of_cells(cells, kWhite, game.position().game());
  if (!mover && blacks.can_place() && whites.can_place())
    throw InputError(
        "the board does not say whose turn it is; put 'Black to move' or 'White to move' below it");
  game.start_from(mover.value_or(whites.can_place() ? kWhite : kBlack) == kBlack ? blacks : whites);
  return true;
}

}  // namespace outflank::records
