#include "cli/terminal/json_line.h"

#include <cstdio>
#include <nlohmann/json.hpp>

namespace outflank::cli {

void print_json_line(const nlohmann::ordered_json& object) {
  std::puts(object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace).c_str());
  std::fflush(stdout);
}

}  // namespace outflank::cli
