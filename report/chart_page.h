#pragma once

// A page of plain line charts, for a command that has something to plot.

#include <optional>
#include <string>
#include <vector>

namespace outflank::report {

struct ChartPage {
  struct Point {
    double x = 0;
    double y = 0;
    std::optional<double> low;  // with `high`, a band around the line
    std::optional<double> high;
  };

  struct Line {
    std::string name;
    std::vector<Point> points;  // by rising x
  };

  struct Chart {
    std::string title;
    std::vector<Line> lines;
  };

  std::string kind;  // above the title, such as "Outflank tuning"
  std::string title;
  std::string summary;
  std::string x_label;  // of every chart
  std::vector<Chart> charts;
};

// One HTML page that needs no other file. All the strings stay text.
std::string draw_chart_page(const ChartPage& page);

}  // namespace outflank::report
