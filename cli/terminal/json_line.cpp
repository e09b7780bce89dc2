#include "cli/terminal/json_line.h"

#include <cstdio>
#include <nlohmann/json.hpp>

namespace outflank::cli {
namespace {

std::string dump(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

void print_json_line(const nlohmann::ordered_json& object) {
  std::puts(object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace).c_str());
  std::fflush(stdout);
}

JsonLine& JsonLine::text(std::string_view key, std::string_view value) { return add(key, dump(value)); }
JsonLine& JsonLine::whole(std::string_view key, std::int64_t value) { return add(key, dump(value)); }
JsonLine& JsonLine::real(std::string_view key, double value) { return add(key, dump(value)); }
JsonLine& JsonLine::flag(std::string_view key, bool value) { return add(key, dump(value)); }

JsonLine& JsonLine::object(std::string_view key, const JsonLine& value) {
  return add(key, '{' + value.members_ + '}');
}

JsonLine& JsonLine::list(std::string_view key, const std::vector<JsonLine>& values) {
  std::string items;
  for (const JsonLine& value : values) items += (items.empty() ? "{" : ",{") + value.members_ + "}";
  return add(key, "[" + items + "]");
}

void JsonLine::print() const {
  std::puts(('{' + members_ + '}').c_str());
  std::fflush(stdout);
}

JsonLine& JsonLine::add(std::string_view key, const std::string& json) {
  members_ += (members_.empty() ? "" : ",") + dump(key) + ':' + json;
  return *this;
}

}  // namespace outflank::cli
