#pragma once

#include <yaml-cpp/yaml.h>

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace outflank::training {

struct YamlError : std::runtime_error {
  YamlError(int at_line, const std::string& message) : std::runtime_error(message), line(at_line) {}
  YamlError(const YAML::Node& node, const std::string& message) : YamlError(node.Mark().line + 1, message) {}
  int line;  // from 1
};

// The documents of a text, within limits that yaml-cpp does not have.
class YamlDocuments {
 public:
  // Throws YamlError, also for a text that nests too deeply or, with its aliases written out, holds too much.
  explicit YamlDocuments(const std::string& text);

  [[nodiscard]] const std::vector<YAML::Node>& all() const { return documents_; }

  // Whether the node has an anchor that an alias uses.
  [[nodiscard]] bool is_aliased(const YAML::Node& node) const;

 private:
  void check(const YAML::Node& node, std::vector<YAML::Node>& parents);

  std::vector<YAML::Node> documents_;
  std::multimap<int, YAML::Node> visits_;  // by place in the text
};

}  // namespace outflank::training
