#include "report/curves_panel.h"

#include <fmt/core.h>

#include "arena/ladder.h"
#include "report/svg_chart.h"

namespace outflank::report {

void add_curves_panel(nlohmann::json& data, std::span<const Curve> drawn, std::span<const Curve> measured) {
  data["ladder_simulations"] = arena::kLadderSimulations;
  for (const arena::LadderLevel& level : arena::ladder_levels())
    data["ladder"].push_back({{"name", level.player}, {"elo", level.elo}});

  constexpr std::size_t kMostRows = 30'000;  // about 5 MB. Past that, the page names the command instead
  std::size_t rows = 0;
  for (const Curve& curve : measured) rows += curve.lines.size();
  if (rows <= kMostRows) data["files"]["curves.csv"] = curves_csv(measured);

  for (const auto& [name, field] : {std::pair("elo", "elo"), {"scaling", kTournamentElo}}) {
    for (const std::string_view axis : kAxisFields) {
      for (const bool logarithmic : {false, true}) {
        data["files"][fmt::format("{}-by-{}{}.svg", name, logarithmic ? "log-" : "", axis)] =
            svg_chart(drawn, {std::string(axis), field, logarithmic});
      }
    }
  }
}

std::string directory_name(const std::filesystem::path& directory) {
  return std::filesystem::absolute(directory / "").lexically_normal().parent_path().filename().string();
}

}  // namespace outflank::report
