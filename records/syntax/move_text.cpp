#include "records/syntax/move_text.h"

#include <fmt/core.h>

#include "common/error.h"
#include "records/other_game.h"
#include "rules/game.h"

namespace outflank::records {
namespace {

std::string take_comment(Input& input) {
  std::string comment = input.take_while([](int c) { return c != '}'; });
  if (input.get() == Input::kEnd) input.fail_expecting("a comment's }");
  return comment;
}

void skip_variation(Input& input) {
  std::int64_t depth = 0;
  do {
    const int c = input.get();
    if (c == Input::kEnd) input.fail_expecting("a variation's )");
    if (c == '{') take_comment(input);
    if (c == '(') ++depth;
    if (c == ')') --depth;
  } while (depth > 0);
}

// Returns the last comment.
std::string skip_to_token(Input& input) {
  std::string comment;
  while (true) {
    input.skip_spaces();
    const int c = input.peek();
    if (is_letter(c)) return comment;
    if (c == '{') {
      comment = take_comment(input);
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
      return comment;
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

// Takes the dash that comes next, however it is typeset.
bool take_dash(Input& input) {
  const std::size_t length = input.peek() == '-'                                        ? 1
                             : input.looking_at("\u2212") || input.looking_at("\u2013") ? 3
                                                                                        : 0;
  input.skip(length);
  return length > 0;
}

MoveToken take_token(Input& input) {
  using enum MoveToken::Kind;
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
  if (take_dash(input)) return {kResult, digits + '-' + input.take_while(in_result)};
  if (input.peek() == '/') return {kResult, digits + input.take_while(in_result)};
  if (is_one_of(input.peek(), "):")) input.get();
  return {kNumber, digits};
}

}  // namespace

MoveToken next_move_token(Input& input) {
  std::string comment = skip_to_token(input);
  MoveToken token = take_token(input);
  token.comment = std::move(comment);
  return token;
}

void play_token(GameBuilder& game, const MoveToken& token) {
  try {
    game.play(token.text);
  } catch (const InputError& error) {
    if (!is_board_size(game.size()) || game.position() != Position(game.size())) throw;
    for (int size = kMaxSize; size >= kMinSize; size -= 2) {
      const std::optional<Move> move = parse_move(token.text, size);
      if (!move || !Position(size).is_legal(*move)) continue;
      throw OtherGameError(fmt::format("{0}, but would open a game on {1}x{1}", error.what(), size),
                           fmt::format("size {}", size));
    }
    if (const auto move = parse_move(token.text, game.size());
        move && Position(Game::reversi(game.size())).is_legal(*move)) {
      throw OtherGameError(fmt::format("{}, but would open a game of Reversi", error.what()),
                           "variant reversi");
    }
    throw;
  }
}

std::string capital_move_name(Move move, int size) {
  return move == kPass ? "PA" : fmt::format("{:c}{}", 'A' + move % size, move / size + 1);
}

}  // namespace outflank::records
