#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace outflank::training {

// A YAML node, with every alias replaced by a copy of what it stands for.
struct YamlNode {
  enum class Kind { kNull, kScalar, kList, kMap };

  Kind kind = Kind::kNull;
  int line = 0;  // from 1
  std::string text;
  std::vector<YamlNode> children;  // a map's keys and values alternate
  bool aliased = false;            // it has an anchor, and an alias uses that
};

struct YamlError : std::runtime_error {
  YamlError(int at_line, const std::string& message) : std::runtime_error(message), line(at_line) {}
  int line;
};

// The documents of a UTF-8 text. Throws YamlError, also for a text that nests too deeply or, with its aliases
// written out, holds too much.
std::vector<YamlNode> parse_yaml(const std::string& text);

}  // namespace outflank::training
