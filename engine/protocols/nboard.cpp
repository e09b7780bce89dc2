#include "engine/protocols/nboard.h"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <utility>

#include "common/text.h"

namespace outflank::engine {

std::string nboard_move(Move move, int size) {
  std::string name = move == kPass ? "PA" : move_name(move, size);
  name[0] = static_cast<char>(std::toupper(name[0]));
  return name;
}

std::vector<std::string> nboard_fields(const std::string& text) {
  std::vector<std::string> fields;
  for (const std::string& word : words_of(text)) {
    std::istringstream parts(word);
    for (std::string field; std::getline(parts, field, '/');) fields.push_back(field);
  }
  fields.resize(std::max<std::size_t>(fields.size(), 3));
  return fields;
}

void charge(records::TimeControl& clock, Move move, double seconds) {
  clock.seconds -= seconds;
  if (clock.seconds < 0) clock.seconds = std::max(0.0, clock.seconds + std::exchange(clock.extension, 0));
  if (move != kPass) clock.seconds += clock.increment;
}

}  // namespace outflank::engine
