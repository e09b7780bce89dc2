#include "records/formats/pgn.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "common/error.h"
#include "common/settings.h"
#include "records/syntax/fen.h"
#include "records/syntax/move_text.h"
#include "records/syntax/result_text.h"

namespace outflank::records {
namespace {

using Tags = std::map<std::string, std::string>;  // the names in lower case

// The Termination tag for each Verdict::Reason.
constexpr std::array<std::string_view, 5> kTerminations = {"", "resignation", "time forfeit", "agreement",
                                                           "abandoned"};

constexpr int kXotPlies = 8;

// Not every writer escapes quotes, so only one that is followed by ] closes the value.
std::string read_tag_value(Input& input) {
  std::string value;
  while (true) {
    if (input.peek() == '\n' || input.peek() == Input::kEnd) input.fail_expecting("a tag's closing \"]");
    const int c = input.get();
    value += static_cast<char>(c == '\\' && is_one_of(input.peek(), "\\\"") ? input.get() : c);
    if (c != '"') continue;
    const std::string spaces = input.take_while([](int next) { return next == ' ' || next == '\t'; });
    if (input.peek() == ']') break;
    value += spaces;
  }
  input.get();
  value.pop_back();
  return value;
}

// Of a repeated tag the first counts: Edax follows its Date with an empty one.
void read_tag(Input& input, Tags& tags) {
  input.get();
  input.skip_spaces();
  const std::string name =
      lower_case(input.take_while([](int c) { return is_letter(c) || is_digit(c) || c == '_'; }));
  input.skip_spaces();
  if (input.peek() != '"') input.fail_expecting("a tag's value in quotes");
  input.get();
  if (!tags.emplace(name, read_tag_value(input)).second && (name == "event" || name == "black")) {
    throw InputError("the game is cut off: another begins before its moves");
  }
}

// The tags that name a game other than Othello, and their settings.
constexpr std::array<std::array<const char*, 2>, 5> kGameTags = {{{"Variant", "variant"},
                                                                  {"Size", "size"},
                                                                  {"Players", "players"},
                                                                  {"LimitedSupply", "limited_supply"},
                                                                  {"OpeningSquares", "opening"}}};

Game tagged_game(Tags& tags) {
  Game game;
  Settings settings;
  settings.section("game", game);
  for (const auto& [tag, key] : kGameTags) {
    const auto found = tags.find(lower_case(tag));
    if (found != tags.end()) settings.set(std::string("game.") + key, lower_case(clean_name(found->second)));
  }
  game.resolve();
  return game;
}

Position start_of(Tags& tags, const Position& usual) {
  const std::string variant = lower_case(tags["variant"]);
  // Some programs call Othello "Reversi", so that word counts only beside its setting.
  const bool named = variant == "royal" || (variant == "reversi" && tags.contains("limitedsupply"));
  const Position start = named ? Position(tagged_game(tags)) : usual;
  const Game game = start.game();
  if (!game.traits().has_standard_records) {
    if (!tags.contains("fen")) return start;
    if (game.limited_supply) throw InputError("a FEN cannot hold a position of " + game.name());
    const Position drawn = parse_fen(tags["fen"]);
    return start.with_cells(drawn.cells(), drawn.to_move());
  }
  if (tags.contains("fen")) return parse_fen(tags["fen"]);
  if (!tags.contains("size")) return start;
  if (const std::optional<int> given = parse_whole(tags["size"])) return Position(*given);
  throw InputError(fmt::format("the Size {} is not a board's size", excerpt(tags["size"])));
}

// From the tags, the result that ends the moves, and the comment beside that.
std::optional<Verdict> pgn_verdict(Tags& tags, const std::string& closing_result, const std::string& comment,
                                   const Record& record) {
  std::optional<Verdict> verdict = parse_result(tags["result"]);
  if (!verdict || !verdict->has_score()) {
    const std::optional<Verdict> closing = parse_result(closing_result);
    if (!verdict || (closing && closing->margin * verdict->margin > 1)) verdict = closing;
  }
  if (!verdict) return std::nullopt;
  for (const Verdict::Reason reason :
       {parse_termination(tags["termination"], record), parse_termination(tags["resultdescription"], record),
        reason_in_comment(comment)}) {
    if (verdict->reason == Verdict::Reason::kUnstated) verdict->reason = reason;
  }
  return verdict;
}

std::string pgn_result(const Record& record) {
  if (record.start.traits().has_many_seats) {  // each seat's cubes
    const Position end = record.end();
    std::string counts = std::to_string(end.discs(kBlack));
    for (Seat seat = 1; seat < end.players(); ++seat) counts += fmt::format("-{}", end.discs(seat));
    return end.is_over() ? counts : "*";
  }
  return result_text(record);
}

std::string tag_line(std::string_view name, std::string_view value) {
  return fmt::format("[{} \"{}\"]\n", name, value.empty() ? "?" : escaped(clean_name(value), '"'));
}

std::string game_tags(const Game& game) {
  const std::string size = tag_line("Size", std::to_string(game.size));
  if (game.traits().has_standard_records) return game.size == 8 ? "" : size;
  const std::string text = tag_line("Variant", game.variant) + size;
  if (game.traits().has_supply)
    return text + tag_line("LimitedSupply", game.limited_supply ? "true" : "false");
  return text + tag_line("Players", std::to_string(game.players)) + tag_line("OpeningSquares", game.opening);
}

// `ply` counts from Black's first turn. White's move is numbered only if it does not follow Black's directly.
std::string numbered_move(Move move, int ply, bool follows_move, const Game& game) {
  const int number = ply / game.players + 1;
  const std::string name = move_name(move, game.size);
  if (ply % game.players == 0) return fmt::format("{}. {}", number, name);
  return follows_move || game.players > 2 ? name : fmt::format("{}... {}", number, name);
}

// The words after moves[index]: its glyph, its comment and its variations. As in chess programs, %eval is for
// the side that moves first.
std::vector<std::string> pgn_notes(const Record& record, std::size_t index, const Game& game) {
  constexpr std::array<const char*, 4> kGlyphs = {"", "$6", "$2", "$4"};
  const int ply = record.start.to_move() + static_cast<int>(index);
  const auto found = record.remarks.find(index);
  const Remark remark = found == record.remarks.end() ? Remark{} : found->second;
  std::vector<std::string> words;
  if (remark.fault != Remark::Fault::kNone) words.emplace_back(kGlyphs[static_cast<int>(remark.fault)]);
  std::string comment = clean_name(remark.comment);
  std::ranges::replace(comment, '}', ')');
  if (const std::optional<double> value = record.annotation(index).evaluation;
      value && !record.annotator.empty())
    comment = fmt::format("[%eval {:.2f}] {}", ply % game.players == 0 ? *value : 0 - *value, comment);
  if (!comment.empty()) words.push_back(fmt::format("{{{}}}", trimmed(comment)));
  for (const std::vector<Move>& variation : remark.variations) {
    for (int i = 0; i < variation.size(); ++i) {
      words.push_back((i == 0 ? "(" : "") + numbered_move(variation[i], ply + i, i > 0, game) +
                      (i + 1 == variation.size() ? ")" : ""));
    }
  }
  return words;
}

}  // namespace

bool read_pgn(Input& input, GameBuilder& game) {
  using enum MoveToken::Kind;
  Tags tags;
  MoveToken token = next_move_token(input);
  for (; token.kind == kOther && is_one_of(input.peek(), "[\n"); token = next_move_token(input)) {
    if (input.peek() == '[') {
      read_tag(input, tags);
    } else {
      input.get();
    }
  }
  if (tags.empty() && token.kind == kOther && input.peek() == Input::kEnd) return false;
  const bool tagged = !tags.empty();
  game.start_from(start_of(tags, game.position()));

  // Some writers leave the closing result out, so the next game's tags also end the moves.
  std::string comment;  // after the last move
  for (;; token = next_move_token(input)) {
    if (token.kind == kMove || !token.comment.empty()) comment = token.kind == kMove ? "" : token.comment;
    if (token.kind == kResult) break;
    if (token.kind == kMove) play_token(game, token);
    if (token.kind != kOther) continue;
    if (input.peek() == '[') break;
    if (input.peek() == Input::kEnd) {
      if (!tagged || game.position().is_over()) break;
      throw InputError("the file is cut off before the game's result (an unfinished game ends with *)");
    }
    if (input.peek() != '\n') input.fail_expecting("a move");
    input.get();
  }

  game.mark_text_read();
  Record& record = game.record();
  for (Seat seat = 0; seat < record.start.players(); ++seat)
    record.player(seat) = clean_name(tags[lower_case(seat_name(seat))]);
  record.event = clean_name(tags["event"]);
  record.date = tags["date"] == "????.??.??" ? "" : clean_name(tags["date"]);
  if (lower_case(tags["variant"]) == "xot") record.given_plies = kXotPlies;
  if (record.start.traits().has_many_seats) return true;  // its result is only ever the board's
  if (token.kind == kResult) input.skip_spaces();
  if (input.peek() == '{') comment = input.rest_of_line();
  record.verdict = pgn_verdict(tags, token.text, comment, record);
  return true;
}

void skip_pgn_game(Input& input) {
  bool in_tags = input.rest_of_line().ends_with(']');
  for (input.skip_line(), input.skip_blank_lines(); input.peek() != Input::kEnd; input.skip_blank_lines()) {
    if (input.peek() == '[' && !in_tags) return;
    in_tags = input.peek() == '[';
    input.skip_line();
  }
}

std::string to_pgn(const Record& record) {
  constexpr std::size_t kLineLength = 79;
  const Game game = record.start.game();
  const std::string result = pgn_result(record);
  std::string text = tag_line("Event", record.event) + tag_line("Site", "") +
                     tag_line("Date", record.date.empty() ? "????.??.??" : record.date) +
                     tag_line("Round", "");
  for (Seat seat = 0; seat < game.players; ++seat) text += tag_line(seat_name(seat), record.player(seat));
  text += tag_line("Result", result);
  if (record.verdict && record.verdict->reason != Verdict::Reason::kUnstated) {
    text += tag_line("Termination", kTerminations[static_cast<int>(record.verdict->reason)]);
  }
  if (!record.annotator.empty()) text += tag_line("Annotator", record.annotator);
  if (record.given_plies == kXotPlies && game == Game()) text += tag_line("Variant", "xot");
  text += game_tags(game);
  if (record.start != Position(game)) {
    if (!game.traits().has_standard_records && game.limited_supply)
      throw InputError("a FEN cannot hold a position of " + game.name());
    text += tag_line("SetUp", "1") + tag_line("FEN", to_fen(record.start));
  }

  std::size_t column = kLineLength;  // so that the first word leaves a blank line
  const auto add = [&](const std::string& word) {
    const bool fits = column + 1 + word.size() <= kLineLength;
    text += (fits ? ' ' : '\n') + word;
    column = (fits ? column + 1 : 0) + word.size();
  };
  bool follows_move = false;
  for (int index = 0; index < record.moves.size(); ++index) {
    add(numbered_move(record.moves[index], record.start.to_move() + index, follows_move, game));
    const std::vector<std::string> notes = pgn_notes(record, index, game);
    std::ranges::for_each(notes, add);
    follows_move = notes.empty();
  }
  add(result);
  return text + "\n";
}

}  // namespace outflank::records
