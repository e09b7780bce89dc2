#include "report/page_template.h"

#include <nlohmann/json.hpp>

namespace outflank::report {
namespace {

// Only a "<" can end a script element, and in JSON one can only stand in a string, where it has an escape.
std::string script_safe(const nlohmann::json& data) {
  std::string text;
  for (const char c : data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    text += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  }
  return text;
}

}  // namespace

std::string fill_page(const char* page, const nlohmann::json& data) {
  constexpr std::string_view kMark = "{{data}}";
  std::string text = kPageHead;
  return text.replace(text.find(kMark), kMark.size(), script_safe(data)) + page + "</body>\n</html>\n";
}

}  // namespace outflank::report
