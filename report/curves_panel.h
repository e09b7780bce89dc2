#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "report/curves.h"

namespace outflank::report {

// Of one curve, so that a month's run draws as fast as an hour's.
inline constexpr std::size_t kMostLinesDrawn = 600;

// Adds to a page's data what web/curves.js needs besides the curves: the ladder's levels, and the files of
// its Save buttons. The charts are of the `drawn` curves, and the table has the `measured` ones whole.
void add_curves_panel(nlohmann::json& data, std::span<const Curve> drawn, std::span<const Curve> measured);

// Its own name, also if the path is "." or ends in a slash.
std::string directory_name(const std::filesystem::path& directory);

}  // namespace outflank::report
