#include "records/formats/logistello.h"

#include <string>
#include <vector>

#include "records/syntax/result_text.h"

namespace outflank::records {

bool begins_like_logistello(Input& input) {
  return input.peek() == '+' && is_letter(input.peek(1)) && is_digit(input.peek(2));
}

bool read_logistello(Input& input, GameBuilder& game) {
  input.skip_blank_lines();
  if (input.peek() == Input::kEnd) return false;
  for (; is_one_of(input.peek(), "+-"); input.skip_spaces()) {
    const Seat seat = input.get() == '+' ? kBlack : kWhite;
    game.play(input.take_while([](int c) { return is_letter(c) || is_digit(c); }), seat);
  }
  if (input.peek() != ':') input.fail_expecting("a move after + or -, or the colon before the result");
  input.get();
  const std::vector<std::string> words = words_of(input.rest_of_line());
  if (!words.empty()) game.record().verdict = parse_result(words.front());
  input.skip_line();
  return true;
}

}  // namespace outflank::records
