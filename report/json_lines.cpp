#include "report/json_lines.h"

#include <fstream>
#include <nlohmann/json.hpp>

namespace outflank::report {

nlohmann::json read_json_lines(const std::filesystem::path& path) {
  nlohmann::json lines = nlohmann::json::array();
  std::ifstream stream(path, std::ios::binary);
  for (std::string text; std::getline(stream, text);) {
    nlohmann::json line = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (line.is_object()) lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace outflank::report
