#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace outflank::cli {

// Writes the object to standard output at once, as one line. Text that is not UTF-8 has its bad bytes
// replaced.
void print_json_line(const nlohmann::ordered_json& object);

// One JSON object, with its keys in the order given. This thin face keeps nlohmann/json, which is slow to
// compile, in one file. Text that is not UTF-8 has its bad bytes replaced.
class JsonLine {
 public:
  JsonLine& text(std::string_view key, std::string_view value);
  JsonLine& whole(std::string_view key, std::int64_t value);
  JsonLine& real(std::string_view key, double value);
  JsonLine& flag(std::string_view key, bool value);
  JsonLine& object(std::string_view key, const JsonLine& value);
  JsonLine& list(std::string_view key, const std::vector<JsonLine>& values);

  // Writes the line to standard output at once.
  void print() const;

 private:
  JsonLine& add(std::string_view key, const std::string& json);

  std::string members_;
};

}  // namespace outflank::cli
