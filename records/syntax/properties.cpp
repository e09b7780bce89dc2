#include "records/syntax/properties.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "common/error.h"

namespace outflank::records {

PropertyReader::PropertyReader(Input& input) : input_(input) {
  if (input_.peek() != '(') input_.fail_expecting("a game's (;");
  input_.get();
  input_.skip_blank_lines();
  if (input_.peek() != ';') input_.fail_expecting("the ; that opens a game");
}

std::optional<Property> PropertyReader::next() {
  while (depth_ > 0) {
    input_.skip_blank_lines();
    const int c = input_.peek();
    if (is_letter(c)) {
      read_name();
    } else if (c == '[' && !name_.empty()) {
      std::string value = read_value();
      if (on_main_line_) return Property{name_, std::move(value)};
    } else if (is_one_of(c, "(;)")) {
      input_.get();
      name_.clear();
      if (c == '(') ++depth_;
      if (c == ')') {
        --depth_;
        on_main_line_ = false;
      }
    } else {
      input_.fail_expecting("a property or the game's closing )");
    }
  }
  return std::nullopt;
}

void PropertyReader::read_name() {
  name_ = input_.take_while([](int c) { return is_letter(c) || is_digit(c); });
  // Old SGF pads names with small letters, as in "PlayerBlack".
  if (name_.size() > 2 && std::ranges::any_of(name_, is_upper)) std::erase_if(name_, std::not_fn(is_upper));
  name_ = lower_case(name_);
  if (name_ == "gm" && std::exchange(has_game_type_, true)) {
    throw InputError("the game is cut off: another begins before its closing )");
  }
  input_.skip_blank_lines();
  if (input_.peek() != '[') input_.fail_expecting("a property's [");
}

std::string PropertyReader::read_value() {
  input_.get();
  std::string value;
  for (int c = input_.get(); c != ']'; c = input_.get()) {
    // Writers that know no escapes leave a backslash before a letter, as in a Windows path.
    if (c == '\\' && !is_letter(input_.peek())) {
      c = input_.get();
      if (c == '\n') continue;
    }
    if (c == Input::kEnd) input_.fail_expecting("a value's ]");
    value += static_cast<char>(c);
  }
  return value;
}

void skip_to_next_root(Input& input) {
  while (input.peek() != Input::kEnd) {
    if (input.looking_at("(;") && !input.looking_at("(;b[") && !input.looking_at("(;w[")) return;
    input.get();
  }
}

std::string text_property(std::string_view name, std::string_view text) {
  return text.empty() ? "" : fmt::format("{}[{}]", name, escaped(clean_name(text), ']'));
}

}  // namespace outflank::records
