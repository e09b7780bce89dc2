#include "report/page_template.h"

#include <fmt/core.h>

#include "arena/ladder.h"
#include "report/svg_chart.h"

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

std::string fill_page(std::string page, nlohmann::json data, std::span<const Curve> curves) {
  data["ladder_simulations"] = arena::kLadderSimulations;
  for (const arena::LadderLevel& level : arena::ladder_levels())
    data["ladder"].push_back({{"name", level.player}, {"elo", level.elo}});
  data["files"]["curves.csv"] = curves_csv(curves);
  for (const char* const axis : {"seconds", "games", "steps"}) {
    for (const bool logarithmic : {false, true}) {
      data["files"][fmt::format("elo-by-{}{}.svg", logarithmic ? "log-" : "", axis)] =
          svg_chart(curves, {.x = axis, .logarithmic = logarithmic});
    }
  }
  constexpr std::string_view kMark = "{{data}}";
  return page.replace(page.find(kMark), kMark.size(), script_safe(data));
}

std::string directory_name(const std::filesystem::path& directory) {
  return std::filesystem::absolute(directory / "").lexically_normal().parent_path().filename().string();
}

}  // namespace outflank::report
