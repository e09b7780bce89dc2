#include "engine/protocols/nboard.h"

#include <algorithm>
#include <cctype>
#include <sstream>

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
  fields.resize(std::max<std::size_t>(fields.size(), 2));
  return fields;
}

}  // namespace outflank::engine
