#include "records/quest.h"

#include <fmt/core.h>

#include <istream>
#include <nlohmann/json.hpp>
#include <streambuf>

#include "common/error.h"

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

void play_quest_game(const nlohmann::json& text, GameBuilder& game) {
  const nlohmann::json& position = text.at("position");
  if (position.contains("size")) game.start_from(Position(position.at("size").get<int>()));
  if (!position.value("startPos", "").empty()) throw InputError("games with a startPos are not read");
  for (const nlohmann::json& entry : position.at("moves")) {
    if (!entry.contains("m")) continue;  // an event that is no move
    const auto move = entry.at("m").get<std::string>();
    game.play(move == "-" ? "pass" : move);
  }
  if (!text.contains("players")) return;
  for (const Seat seat : {kBlack, kWhite})
    game.record().player(seat) = clean_name(text.at("players").at(seat).value("name", ""));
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

bool read_quest(Input& input, GameBuilder& game) {
  for (input.skip_blank_lines(); is_one_of(input.peek(), "[,]"); input.skip_blank_lines()) input.get();
  if (input.peek() == Input::kEnd) return false;
  const nlohmann::json text = take_json(input);
  try {
    play_quest_game(text, game);
  } catch (const nlohmann::json::exception&) {
    throw InputError("this JSON is not a game from Othello Quest, which has players and position.moves");
  }
  return true;
}

void skip_quest_game(Input& input) {
  if (!is_one_of(input.peek(), ",]")) input.skip_line();
}

}  // namespace outflank::records
