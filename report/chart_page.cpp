#include "report/chart_page.h"

#include <nlohmann/json.hpp>

#include "report/page_template.h"

namespace outflank::report {
namespace {

nlohmann::json chart_line_json(const ChartPage::Line& line) {
  nlohmann::json points = nlohmann::json::array();
  for (const auto& [x, y, low, high] : line.points) {
    points.push_back({{"x", x}, {"y", y}});
    if (low && high) points.back().update({{"low", *low}, {"high", *high}});
  }
  return {{"name", line.name}, {"points", points}};
}

}  // namespace

std::string draw_chart_page(const ChartPage& page) {
  nlohmann::json charts = nlohmann::json::array();
  for (const ChartPage::Chart& chart : page.charts) {
    charts.push_back({{"title", chart.title}, {"lines", nlohmann::json::array()}});
    for (const ChartPage::Line& line : chart.lines) charts.back()["lines"].push_back(chart_line_json(line));
  }
  return fill_page(kChartPage, {{"kind", page.kind},
                                {"title", page.title},
                                {"summary", page.summary},
                                {"x_label", page.x_label},
                                {"charts", charts}});
}

}  // namespace outflank::report
