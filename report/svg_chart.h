#pragma once

#include <span>
#include <string>

#include "report/curves.h"

namespace outflank::report {

struct ChartOptions {
  std::string x = "seconds";  // the fields of the curves' lines to draw
  std::string y = "elo";      // FIELD_low and FIELD_high, where there are such, bound a band around it
  bool logarithmic = false;   // the horizontal axis
};

// A line chart as an SVG file, for a paper. Empty if no line has both fields.
std::string svg_chart(std::span<const Curve> curves, const ChartOptions& options);

}  // namespace outflank::report
