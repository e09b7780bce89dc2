#include "records/transcript.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <utility>
#include <vector>

#include "common/error.h"
#include "records/other_game.h"
#include "records/syntax/move_text.h"
#include "records/syntax/result_text.h"

namespace outflank::records {
namespace {

// What has been read of one game's text.
struct Sheet {
  int lines = 0;
  int moves = 0;  // as written, so without the passes that were left out
  int numbers = 0;
  int first_number = 0;
  int last_number = 0;
  bool ends_in_number = false;
  bool has_result = false;

  // A numbered list of games also starts from 1, but has more moves than its numbers allow.
  [[nodiscard]] bool is_score_sheet() const { return first_number == 1 && moves <= 2 * last_number; }

  void count(const MoveToken& token) {
    using enum MoveToken::Kind;
    ends_in_number = token.kind == kNumber;
    has_result = has_result || token.kind == kResult;
    if (token.kind == kMove) ++moves;
    if (token.kind != kNumber) return;
    ++numbers;
    last_number = parse_whole(token.text).value_or(0);
    if (first_number == 0 && moves == 0) first_number = last_number;
  }
};

// Whether the rest of the line is a name, as in "f5d6c3  Tiger". One that holds a square must be set off by a
// tab or two spaces, so that a mistyped move never passes for a name.
bool name_comes_next(Input& input) {
  if (input.peek() != ' ' && input.peek() != '\t') return false;
  const std::string_view rest = input.rest_of_line();
  const std::string_view name = trimmed(rest);
  const std::string_view word = name.substr(0, name.find_first_of(" \t,;"));
  const auto in_word = [](unsigned char c) { return is_letter(c) || c > 127; };
  if (word.empty() || !in_word(word[0]) || std::ranges::any_of(word, is_digit)) return false;
  if (parse_move(word, kMaxSize) || word == kDraws.back() || std::ranges::count_if(name, in_word) < 3)
    return false;
  const auto is_square = [](char column, char row) { return is_letter(column) && is_digit(row); };
  return rest.starts_with('\t') || rest.starts_with("  ") ||
         std::ranges::adjacent_find(name, is_square) == name.end();
}

void take_result(const MoveToken& token, Input& input, Record& record) {
  record.verdict = parse_result(token.text);
  if (record.verdict)
    record.verdict->reason = reason_in_comment(token.comment + std::string(input.rest_of_line()));
}

// Leaves the line break.
void play_line(Input& input, GameBuilder& game, Sheet& sheet, bool may_have_name) {
  using enum MoveToken::Kind;
  ++sheet.lines;
  for (MoveToken token = next_move_token(input); token.kind != kOther; token = next_move_token(input)) {
    sheet.count(token);
    if (token.kind == kNumber && input.peek() == '.' && input.peek(1) == Input::kEnd)
      throw InputError("the file is cut off");
    // A signed number is as often an opening's value as a result.
    if (token.kind == kResult && sheet.moves > 0 && !is_one_of(token.text[0], "+-") &&
        !game.position().traits().has_many_seats)
      take_result(token, input, game.record());
    if (token.kind != kMove) continue;
    if (sheet.has_result) throw InputError(fmt::format("{} comes after the result", excerpt(token.text)));
    play_token(game, token);
    // In "f5;d6" a semicolon parts moves. Elsewhere it begins a comment.
    const std::size_t next = input.peek() == ';' && input.peek(1) == ' ' ? 2 : 1;
    if (input.peek() == ';' && is_letter(input.peek(next)) && is_digit(input.peek(next + 1))) input.get();
    if (may_have_name && name_comes_next(input)) {
      game.record().event = clean_name(trimmed(input.rest_of_line()));
      input.skip_line();
    }
  }
  if (is_letter(input.peek()) && input.peek(1) == Input::kEnd) {
    throw InputError(fmt::format("the text is cut off inside a move, at {}", excerpt(input.ahead(1))));
  }
  if (input.peek() != '\n' && input.peek() != Input::kEnd) input.fail_expecting("a move");
}

// The first tokens of the coming line, which stays unread.
std::vector<MoveToken> coming_tokens(Input& input, std::size_t most) {
  const std::string_view line = input.rest_of_line();
  Input copy(Input::Bytes{line.substr(0, line.find_first_of("{("))});  // a comment may end on a later line
  std::vector<MoveToken> tokens;
  while (tokens.size() < most) {
    MoveToken token = next_move_token(copy);
    if (token.kind == MoveToken::Kind::kOther) break;
    tokens.push_back(std::move(token));
  }
  return tokens;
}

// Plays the coming line's moves, if they are all legal.
bool try_coming_moves(Input& input, GameBuilder& game) {
  for (const MoveToken& token : coming_tokens(input, SIZE_MAX)) {
    if (token.kind != MoveToken::Kind::kMove) continue;
    if (!game.can_play(token.text)) return false;
    game.play(token.text);
  }
  return true;
}

// Whether the coming lines go on legally with this game, as far as one that could not begin another.
bool only_goes_on(Input& input, GameBuilder game) {
  Input lines(Input::Bytes{input.at_hand(1024)});
  for (; lines.peek() != Input::kEnd && try_coming_moves(lines, game);
       lines.skip_line(), lines.skip_blank_lines()) {
    if (GameBuilder fresh(game.record().start); !try_coming_moves(lines, fresh)) return true;
  }
  return false;
}

// Whether the coming line belongs to the game so far. A line that could as well begin a game does so, unless
// this one is known to run over several lines.
bool game_goes_on(Input& input, GameBuilder& game, const Sheet& sheet) {
  using enum MoveToken::Kind;
  if (sheet.has_result) return false;
  const bool numbered = sheet.is_score_sheet();
  input.get();
  if (!numbered && input.at_hand(1).empty()) return false;  // the writer may be waiting for an answer
  input.skip_blank_lines();
  const std::vector<MoveToken> tokens = coming_tokens(input, numbered ? 2 : 1);
  if (tokens.empty()) return false;
  if (tokens[0].kind == kResult) return numbered || sheet.lines > 1 || tokens[0].text != "*";
  if (numbered) {
    if (sheet.ends_in_number) return true;
    const auto number = std::ranges::find(tokens, kNumber, &MoveToken::kind);
    if (number != tokens.end()) return parse_whole(number->text) == sheet.last_number + 1;
  }
  if (tokens[0].kind != kMove || !game.can_play(tokens[0].text)) return false;
  const bool expected = numbered ? sheet.moves < 2 * sheet.last_number : sheet.lines > 1;
  if (!expected) return only_goes_on(input, game);
  GameBuilder copy = game;
  return try_coming_moves(input, copy);
}

// The lines of the form "Key: value" that follow a game. Notes may run over several.
std::map<std::string, std::string> take_details(Input& input) {
  constexpr auto kKeys = std::to_array<std::string_view>(
      {"black", "white", "event", "tournament", "round", "site", "date", "year", "result", "termination",
       "black disks", "white disks", "black discs", "white discs", "notes"});
  std::map<std::string, std::string> details;
  for (; input.at_hand(8).find_first_not_of("\r\n") != std::string_view::npos; input.skip_line()) {
    input.skip_blank_lines();
    if (is_digit(input.peek()) || is_digit(input.peek(1))) break;  // the next game
    const std::string_view line = input.rest_of_line();
    const std::size_t colon = line.find(':');
    const std::string key = lower_case(trimmed(line.substr(0, colon)));
    if (colon != std::string_view::npos && std::ranges::count(kKeys, key) > 0) {
      details.emplace(key, trimmed(line.substr(colon + 1)));
    } else if (!details.contains("notes")) {
      break;
    }
  }
  return details;
}

void read_details(Input& input, GameBuilder& game) {
  std::map<std::string, std::string> details = take_details(input);
  game.mark_text_read();
  if (details.empty()) return;
  const auto either = [&](const char* key, const char* other_key) {
    return details[details[key].empty() ? other_key : key];
  };
  Record& record = game.record();
  record.black = clean_name(details["black"]);
  record.white = clean_name(details["white"]);
  if (record.event.empty()) record.event = clean_name(either("event", "tournament"));
  record.date = clean_name(either("date", "year"));
  if (!record.verdict) record.verdict = parse_result(details["result"]);
  if (!record.verdict) {
    record.verdict = parse_disc_counts(either("black disks", "black discs"),
                                       either("white disks", "white discs"), game.squares());
  }
  if (record.verdict && details.contains("termination"))
    record.verdict->reason = parse_termination(details["termination"], record);
}

// A number alone on its line.
std::optional<int> coming_count(Input& input) {
  const std::string_view line = trimmed(input.rest_of_line());
  int count = 0;
  const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), count);
  return error == std::errc() && end == line.data() + line.size() ? std::optional(count) : std::nullopt;
}

}  // namespace

void play_rest_of_line(Input& input, GameBuilder& game) {
  Sheet sheet;
  play_line(input, game, sheet, true);
}

bool TranscriptReader::read(Input& input, GameBuilder& game) {
  for (input.skip_blank_lines(); input.peek() != Input::kEnd; input.skip_blank_lines()) {
    if (const auto count = games_ == 0 && !stated_games_ ? coming_count(input) : std::nullopt) {
      stated_games_ = count;
      input.skip_line();
      continue;
    }
    if (input.peek() == ';') {
      input.skip_line();
      continue;
    }
    const bool placeholder = input.peek() == '*';
    const bool numbered = is_digit(input.peek());
    ++games_;
    Sheet sheet;
    do {
      play_line(input, game, sheet, true);
    } while ((sheet.moves > 0 || sheet.first_number == 1) && game_goes_on(input, game, sheet));
    if (sheet.moves > 0) read_details(input, game);
    if (sheet.moves > 0 || placeholder) return true;
    if (numbered) input.fail_expecting("a move");
    --games_;
  }
  if (const std::optional<int> stated = std::exchange(stated_games_, std::nullopt);
      stated && *stated > games_) {  // more may have been added since
    throw InputError(
        fmt::format("expected a move or the number of games, {}, at the start, not {}", games_, *stated));
  }
  return false;
}

void TranscriptReader::skip_game(Input& input) {
  for (input.skip_line(), input.skip_blank_lines();; input.skip_line(), input.skip_blank_lines()) {
    Sheet line;
    for (const MoveToken& token : coming_tokens(input, SIZE_MAX)) line.count(token);
    const bool is_rest_of_sheet = line.numbers > 0 && line.first_number != 1 &&
                                  line.moves <= 2 * line.numbers + (line.first_number == 0 ? 1 : 0);
    if (!is_rest_of_sheet) return;
  }
}

Record parse_transcript(std::string_view text, const Game& rules) {
  Input input(Input::Bytes{text});
  GameBuilder game{Position(rules)};
  try {
    do {
      Sheet sheet;
      play_line(input, game, sheet, false);
    } while (input.get() != Input::kEnd);
  } catch (const InputError& error) {
    rethrow_at(fmt::format("ply {}", game.ply()), error);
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
