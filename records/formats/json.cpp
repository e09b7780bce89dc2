#include "records/formats/json.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <istream>
#include <nlohmann/json.hpp>
#include <streambuf>
#include <utility>

#include "common/error.h"
#include "records/syntax/result_text.h"
#include "records/transcript.h"

namespace outflank::records {
namespace {

// Lets the JSON parser take one value from the input, and no more.
class InputBuffer : public std::streambuf {
 public:
  explicit InputBuffer(Input& input) : input_(input) {}

 protected:
  int_type underflow() override { return input_.peek(); }
  int_type uflow() override { return input_.get(); }

 private:
  Input& input_;
};

nlohmann::json take_json(Input& input) {
  InputBuffer buffer(input);
  std::istream stream(&buffer);
  nlohmann::json value;
  try {
    stream >> value;
  } catch (const nlohmann::json::exception&) {
    throw InputError(input.peek() == Input::kEnd ? "the JSON is cut off" : "this is not valid JSON");
  }
  return value;
}

// Empty if it is absent or null.
std::string text_at(const nlohmann::json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? "" : found->get<std::string>();
}

// From "LOSE:RESIGN", which is said of the side to move.
Verdict parse_quest_ending(const std::string& ending, const GameBuilder& game) {
  const std::string outcome = lower_case(ending.substr(0, ending.find(':')));
  if (outcome == "draw") return {};
  if (outcome != "win" && outcome != "lose")
    throw InputError(fmt::format("cannot read the result {}", excerpt(ending)));
  const Seat mover = game.position().to_move();
  return Verdict::win_for(outcome == "win" ? mover : other(mover), parse_termination(ending, Record()));
}

void play_quest_game(const nlohmann::json& text, GameBuilder& game) {
  const nlohmann::json& position = text.at("position");
  if (position.contains("size")) game.start_from(Position(position.at("size").get<int>()));
  const std::string opening = text_at(position, "startPos");
  Input moves(Input::Bytes{opening});
  play_rest_of_line(moves, game);
  for (const nlohmann::json& entry : position.at("moves")) {
    if (const std::string move = text_at(entry, "m"); !move.empty()) game.play(move == "-" ? "pass" : move);
    if (const std::string ending = text_at(entry, "s"); !ending.empty())
      game.record().verdict = parse_quest_ending(ending, game);
  }
  if (!text.contains("players")) return;
  for (const Seat seat : {kBlack, kWhite})
    game.record().player(seat) = clean_name(text_at(text.at("players").at(seat), "name"));
}

// Bit 63 is a1.
Position egaroucid_position(const nlohmann::json& node) {
  const Seat mover = node.at("player") == 0 ? kBlack : kWhite;
  const auto own = node.at("board_player").get<std::uint64_t>();
  const auto others = node.at("board_opponent").get<std::uint64_t>();
  std::string cells;
  for (std::uint64_t bit = 1ULL << 63; bit != 0; bit >>= 1)
    cells += (own & bit) != 0 ? seat_letter(mover) : (others & bit) != 0 ? seat_letter(other(mover)) : '-';
  return Position::from_cells(cells, mover);
}

void play_egaroucid_game(const nlohmann::json& text, GameBuilder& game) {
  constexpr int kSquares = 64;
  bool started = false;
  for (int discs = 0; discs <= kSquares; ++discs) {
    const auto node = text.find(std::to_string(discs));
    if (node == text.end()) continue;
    const Position position = egaroucid_position(*node);
    if (!std::exchange(started, true)) {
      game.start_from(position);
      continue;
    }
    game.play(kSquares - 1 - std::clamp(node->at("policy").get<int>(), 0, kSquares - 1));
    if (game.position().cells() != position.cells())
      throw InputError(fmt::format("the board of {} discs does not follow from the one before", discs));
  }
  Record& record = game.record();
  record.black = clean_name(text_at(text, "black_player"));
  record.white = clean_name(text_at(text, "white_player"));
  record.date = clean_name(text_at(text, "date"));
  record.verdict = parse_disc_counts(std::to_string(text.value("black_discs", -1)),
                                     std::to_string(text.value("white_discs", -1)), kSquares);
}

bool is_from_egaroucid(const nlohmann::json& text) {
  return std::any_of(text.begin(), text.end(),
                     [](const auto& value) { return value.contains("board_player"); });
}

}  // namespace

// A transcript may begin with a comment in braces, and PGN begins with a bracket.
bool begins_like_json(Input& input) {
  const int first = input.peek();
  if (first != '{' && first != '[') return false;
  std::size_t offset = 1;
  while (offset < 64 && is_one_of(input.peek(offset), " \t\n")) ++offset;
  return input.peek(offset) == (first == '{' ? '"' : '{');
}

bool read_json_game(Input& input, GameBuilder& game) {
  for (input.skip_blank_lines(); is_one_of(input.peek(), "[,]"); input.skip_blank_lines()) input.get();
  if (input.peek() == Input::kEnd) return false;
  const nlohmann::json text = take_json(input);
  try {
    (is_from_egaroucid(text) ? play_egaroucid_game : play_quest_game)(text, game);
  } catch (const nlohmann::json::exception&) {
    throw InputError(
        "this JSON is not a game from Othello Quest, with players and position.moves, or from Egaroucid");
  }
  return true;
}

void skip_json_game(Input& input) {
  if (!is_one_of(input.peek(), ",]")) input.skip_line();
}

}  // namespace outflank::records
