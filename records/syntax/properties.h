#pragma once

// The syntax that SGF and GGF share: "(;NAME[value]NAME[value][value];...)".

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "records/input.h"

namespace outflank::records {

struct Property {
  std::string name;  // in lower case
  std::string value;
};

// Walks one game's main line, which takes the first branch at every fork.
class PropertyReader {
 public:
  // Throws InputError unless a game comes next.
  explicit PropertyReader(Input& input);

  // A property with several values comes once for each. Nothing, once the whole game has been read.
  std::optional<Property> next();

 private:
  void read_name();
  std::string read_value();

  Input& input_;
  std::string name_;
  std::int64_t depth_ = 1;
  bool on_main_line_ = true;
  bool has_game_type_ = false;
};

// After an error, moves on to the next "(;" that is not a variation.
void skip_to_next_root(Input& input);

// "NAME[text]" on one line, or nothing for empty text.
std::string text_property(std::string_view name, std::string_view text);

}  // namespace outflank::records
