#include "cli/terminal/prompt.h"

#include <fmt/core.h>

#include <bit>
#include <cstdio>

#include "common/error.h"
#include "common/system.h"
#include "common/text.h"

namespace outflank::cli {

Prompt::Prompt(const Interrupt& interrupt) : interrupt_(interrupt), input_(ByteReader::kStandardInput) {}

bool Prompt::ask(Seat user, const std::function<void(const std::vector<std::string>&)>& obey) {
  while (!has_left_) {
    fmt::print("{}> ", seat_name(user));
    std::fflush(stdout);
    const std::optional<engine::LineReader::Line> line = input_.next(interrupt_);
    if (!line || !is_terminal(stdin)) fmt::print("\n");  // as the user's Enter would
    const std::vector<std::string> words = words_of(lower_case(line ? line->text : "quit"));
    if (words.empty()) continue;
    has_left_ = words[0] == "quit" || words[0] == "q" || words[0] == "exit";
    if (has_left_) break;
    try {
      if (line->too_long) throw InputError("that line is too long");
      obey(words);
      return true;
    } catch (const InputError& mistake) {
      fmt::print("Sorry, {}.\n", mistake.what());
    }
  }
  return false;
}

Move typed_move(const std::vector<std::string>& words, const Position& position) {
  std::string joined;
  for (const std::string& word : words) joined += word;
  const std::optional<Move> move = parse_move(joined, position.size());
  if (!move) throw InputError("that is neither a square of this board nor a command; type help for those");
  static_cast<void>(position.after(*move));  // which says why a move is not legal
  return position.plain(*move);
}

std::string open_squares(const Position& position) {
  std::string text;
  for (const Move square : position.legal_squares()) {
    const LineSet lines = position.traits().has_line_choice ? position.enclosed_lines(square) : 0;
    const bool has_choice = std::popcount(static_cast<unsigned>(lines)) > 1;
    text += " " + move_name(has_choice ? with_lines(square, lines) : square, position.size());
  }
  return text;
}

}  // namespace outflank::cli
