#include "records/move_text.h"

#include <fmt/core.h>

#include "common/error.h"
#include "rules/game.h"

namespace outflank::records {
namespace {

void skip_braces(Input& input) {
  while (input.peek() != '}') {
    if (input.get() == Input::kEnd) input.fail_expecting("a comment's }");
  }
  input.get();
}

void skip_variation(Input& input) {
  std::int64_t depth = 0;
  do {
    const int c = input.get();
    if (c == Input::kEnd) input.fail_expecting("a variation's )");
    if (c == '{') skip_braces(input);
    if (c == '(') ++depth;
    if (c == ')') --depth;
  } while (depth > 0);
}

void skip_to_token(Input& input) {
  while (true) {
    input.skip_spaces();
    const int c = input.peek();
    if (is_letter(c)) return;
    if (c == '{') {
      skip_braces(input);
    } else if (c == '(') {
      skip_variation(input);
    } else if (c == ';') {
      input.skip_line();
    } else if (c == '$') {
      input.get();
      input.take_while(is_digit);
    } else if (is_one_of(c, ",.!?\"") || (c == '-' && is_letter(input.peek(1)))) {
      input.get();
    } else {
      return;
    }
  }
}

// Royal Reversi's choice, such as ":n+se". A letter before a digit begins the next move.
std::string take_lines(Input& input) {
  constexpr std::size_t kLongerThanAny = 24;
  if (input.peek() != ':' || !is_letter(input.peek(1))) return "";
  std::string text(1, static_cast<char>(input.get()));
  while (text.size() < kLongerThanAny && (is_letter(input.peek()) || input.peek() == '+') &&
         !is_digit(input.peek(1))) {
    text += static_cast<char>(input.get());
  }
  return text;
}

}  // namespace

MoveToken next_move_token(Input& input) {
  using enum MoveToken::Kind;
  skip_to_token(input);
  const int c = input.peek();
  if (is_letter(c) && is_digit(input.peek(1))) {
    input.get();
    const std::string square = static_cast<char>(c) + input.take_while(is_digit);
    return {kMove, square + take_lines(input)};
  }
  for (const std::string_view pass : {"pass", "pa", "ps", "--"}) {
    if (!input.looking_at(pass)) continue;
    input.skip(pass.size());
    return {kMove, "pass"};
  }
  for (const std::string_view draw : kDraws) {
    if (!input.looking_at(draw)) continue;
    input.skip(draw.size());
    return {kResult, std::string(draw)};
  }
  if (c == '*') return {kResult, {static_cast<char>(input.get())}};

  const auto in_result = [](int next) { return is_digit(next) || is_one_of(next, "+-/"); };
  if (is_one_of(c, "+-") && is_digit(input.peek(1))) {
    return {kResult, input.take_while([&](int next) { return in_result(next) || next == '.'; })};
  }
  if (!is_digit(c)) return {};
  const std::string digits = input.take_while(is_digit);
  if (is_one_of(input.peek(), "-/")) return {kResult, digits + input.take_while(in_result)};
  if (is_one_of(input.peek(), "):")) input.get();
  return {kNumber, digits};
}

void play_token(GameBuilder& game, const MoveToken& token) {
  try {
    game.play(token.text);
  } catch (const InputError& error) {
    if (!game.position().game().is_othello() || game.position() != Position(game.size())) throw;
    for (int size = kMaxSize; size >= kMinSize; size -= 2) {
      const std::optional<Move> move = parse_move(token.text, size);
      if (!move || !Position(size).is_legal(*move)) continue;
      throw InputError(fmt::format("{0} (for a {1}x{1} game, give --size {1})", error.what(), size));
    }
    if (const auto move = parse_move(token.text, game.size());
        move && Position(Game::reversi(game.size())).is_legal(*move)) {
      throw InputError(fmt::format("{} (for a game of Reversi, give --variant reversi)", error.what()));
    }
    throw;
  }
}

std::string capital_move_name(Move move, int size) {
  return move == kPass ? "PA" : fmt::format("{:c}{}", 'A' + move % size, move / size + 1);
}

}  // namespace outflank::records
