#include "records/transcript.h"

#include <fmt/core.h>

#include "common/error.h"
#include "records/move_text.h"

namespace outflank::records {
namespace {

// Plays a line's moves and leaves its line break. Returns its last move number, or 0.
int play_line(Input& input, GameBuilder& game) {
  using enum MoveToken::Kind;
  int number = 0;
  bool has_result = false;
  for (MoveToken token = next_move_token(input); token.kind != kOther; token = next_move_token(input)) {
    if (token.kind == kNumber) {
      number = parse_whole(token.text).value_or(0);
      if (input.peek() == '.' && input.peek(1) == Input::kEnd) throw InputError("the file is cut off");
    } else if (token.kind == kResult) {
      has_result = true;
    } else if (has_result) {
      throw InputError(fmt::format("{} comes after the result", excerpt(token.text)));
    } else {
      play_token(game, token);
      // In "f5;d6" a semicolon parts moves. Elsewhere it begins a comment.
      const std::size_t next = input.peek() == ';' && input.peek(1) == ' ' ? 2 : 1;
      if (input.peek() == ';' && is_letter(input.peek(next)) && is_digit(input.peek(next + 1))) input.get();
    }
  }
  if (is_letter(input.peek()) && input.peek(1) == Input::kEnd) {
    throw InputError(fmt::format("the text is cut off inside a move, at {}", excerpt(input.ahead(1))));
  }
  if (input.peek() != '\n' && input.peek() != Input::kEnd) input.fail_expecting("a move");
  return has_result ? 0 : number;
}

// Whether the coming line's first number is this one.
bool next_line_has(Input& input, int number) {
  std::size_t offset = 0;
  // A wrapped line may begin with White's move.
  if (is_letter(input.peek()) || input.peek() == '-') {
    while (offset < 4 && input.peek(offset) > ' ') ++offset;
    if (input.peek(offset++) != ' ') return false;
  }
  for (const char digit : std::to_string(number)) {
    if (input.peek(offset++) != digit) return false;
  }
  return !is_digit(input.peek(offset));
}

}  // namespace

bool read_transcript(Input& input, GameBuilder& game) {
  for (input.skip_blank_lines(); input.peek() != Input::kEnd; input.skip_blank_lines()) {
    const bool placeholder = input.peek() == '*';
    const bool numbered = is_digit(input.peek());
    const bool from_one = input.peek() == '1' && !is_digit(input.peek(1));
    int number = play_line(input, game);
    // A score sheet goes on over several lines. A numbered list of games has more moves than its numbers
    // allow.
    while (from_one && number > 0 && game.ply() <= 2 * number + 1) {
      input.skip_blank_lines();
      if (!next_line_has(input, number + 1)) break;
      number = play_line(input, game);
    }
    if (game.ply() > 1 || placeholder) return true;
    if (numbered) input.fail_expecting("a move");
  }
  return false;
}

Record parse_transcript(std::string_view text, const Game& rules) {
  Input input(Input::Bytes{text});
  GameBuilder game{Position(rules)};
  try {
    do {
      play_line(input, game);
    } while (input.get() != Input::kEnd);
  } catch (const InputError& error) {
    throw InputError(fmt::format("ply {}: {}", game.ply(), error.what()));
  }
  return game.finish();
}

std::string to_transcript(const Record& record) {
  std::string text;
  for (const Move move : record.moves) {
    if (move == kPass) continue;
    if (record.start.traits().has_line_choice && !text.empty()) text += ' ';
    text += move_name(move, record.start.size());
  }
  return text;
}

}  // namespace outflank::records
