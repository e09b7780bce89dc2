#include "report/svg_chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

namespace outflank::report {
namespace {

// In pixels. The legend is below the plot.
constexpr double kPlotLeft = 70;
constexpr double kPlotRight = 700;
constexpr double kPlotTop = 14;
constexpr double kPlotBottom = 380;
constexpr double kLegendTop = 440;
constexpr double kLegendRow = 20;

constexpr std::array kColours = {"#14794f", "#d1600f", "#3c6fd6", "#b0439b",
                                 "#8a7500", "#0f8b9b", "#c93a4a", "#6c6f7a"};

struct ChartPoint {
  double x;
  double y;
  double low;
  double high;
};

// Maps values to pixels.
struct Axis {
  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }

  // Leaves room around the values, so that even a single one has a range.
  void pad() {
    if (logarithmic) {
      low /= 1.2;
      high *= 1.2;
      return;
    }
    const double room = high > low ? (high - low) / 25 : 1;
    if (low != 0) low -= room;
    high += room;
  }

  [[nodiscard]] double pixel(double value) const {
    const double part =
        logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
    return std::lerp(from_pixel, to_pixel, part);
  }

  // Round values: 1, 2 or 5 times a power of ten, or the multiples of one such.
  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    const double smallest = logarithmic ? low : (high - low) / 8;
    for (int power = static_cast<int>(std::floor(std::log10(smallest))); power <= std::log10(high - low) + 2;
         ++power) {
      for (const double digit : {1, 2, 5}) {
        const double value = digit * std::pow(10, power);
        if (value >= smallest && (!logarithmic || (value <= high && (digit == 1 || high < 1000 * low))))
          values.push_back(value);
      }
    }
    if (logarithmic) return values;
    const double step = values.front();
    values.clear();
    for (auto i = std::llround(std::ceil(low / step)); static_cast<double>(i) * step <= high; ++i)
      values.push_back(static_cast<double>(i) * step);
    return values;
  }

  double from_pixel;
  double to_pixel;
  bool logarithmic = false;
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
};

std::vector<ChartPoint> points_of(const Curve& curve, const ChartOptions& options) {
  std::vector<ChartPoint> points;
  for (const nlohmann::json& line : curve.lines) {
    if (!line.contains(options.x) || !line.contains(options.y) || !line[options.y].is_number()) continue;
    const double x = line[options.x];
    const double y = line[options.y];
    if (x > 0 || !options.logarithmic)
      points.push_back({x, y, line.value(options.y + "_low", y), line.value(options.y + "_high", y)});
  }
  return points;
}

std::string xml_text(const std::string& text) {
  const std::string utf8 = nlohmann::json::parse(
      nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  std::string escaped;
  for (const char c : utf8) {
    if (c == '<' || c == '>' || c == '&') {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return escaped;
}

std::string label(double x, double y, const char* anchor, const std::string& text) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor,
                     xml_text(text));
}

std::string grid_and_labels(const Axis& x, const Axis& y, const ChartOptions& options) {
  std::string text;
  for (const double tick : x.ticks()) {
    text += fmt::format("<path d='M{:.1f} {}V{}' stroke='#ddd'/>", x.pixel(tick), kPlotTop, kPlotBottom);
    text += label(x.pixel(tick), kPlotBottom + 18, "middle", fmt::format("{:.9g}", tick));
  }
  for (const double tick : y.ticks()) {
    text += fmt::format("<path d='M{} {:.1f}H{}' stroke='#ddd'/>", kPlotLeft, y.pixel(tick), kPlotRight);
    text += label(kPlotLeft - 6, y.pixel(tick) + 4, "end", fmt::format("{:.7g}", tick));
  }
  text += label((kPlotLeft + kPlotRight) / 2, kPlotBottom + 38, "middle", options.x);
  const std::string name = options.y == "elo" || options.y == kTournamentElo ? "Elo" : options.y;
  return text + "<g transform='rotate(-90)'>" + label(-(kPlotTop + kPlotBottom) / 2, 14, "middle", name) +
         "</g>\n";
}

std::string line_and_band(const std::vector<ChartPoint>& points, const Axis& x, const Axis& y,
                          const std::string& stroke, const char* colour) {
  const auto place = [&](double across, double up) {
    return fmt::format("{:.1f},{:.1f} ", x.pixel(across), y.pixel(up));
  };
  std::string line;
  std::string band;
  for (const ChartPoint& point : points) {
    line += place(point.x, point.y);
    band.insert(0, place(point.x, point.low)).append(place(point.x, point.high));
  }
  // A single point is a line of no length, whose round ends make a dot. The band's outline is then its
  // interval.
  if (points.size() == 1) line += line;
  return fmt::format(
      "<polygon points='{0}' fill='{1}' fill-opacity='0.15' stroke='{1}' stroke-opacity='{2}'/>\n"
      "<polyline points='{3}' {4}/>\n",
      band, colour, points.size() == 1 ? 1 : 0, line, stroke);
}

}  // namespace

std::string svg_chart(std::span<const Curve> curves, const ChartOptions& options) {
  Axis x{kPlotLeft, kPlotRight, options.logarithmic};
  Axis y{kPlotBottom, kPlotTop};
  for (const Curve& curve : curves) {
    for (const ChartPoint& point : points_of(curve, options)) {
      x.include(point.x);
      for (const double value : {point.y, point.low, point.high}) y.include(value);
    }
  }
  if (x.low > x.high) return "";
  if (!x.logarithmic) x.include(0);
  x.pad();
  y.pad();

  std::string text = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {} {}' font-family='sans-serif' font-size='13'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n{}",
      kPlotRight + 30, kLegendTop + kLegendRow * std::ssize(curves), grid_and_labels(x, y, options));
  for (int i = 0; i < curves.size(); ++i) {
    const char* const colour = kColours[i % kColours.size()];
    const std::string stroke =
        fmt::format("fill='none' stroke='{}' stroke-width='2' stroke-linecap='round' stroke-dasharray='{}'",
                    colour, i < kColours.size() ? "none" : "6 5");
    const double row = kLegendTop + kLegendRow * i;
    text += line_and_band(points_of(curves[i], options), x, y, stroke, colour);
    text += fmt::format("<path d='M{} {}h28' {}/>", kPlotLeft, row, stroke);
    text += label(kPlotLeft + 36, row + 4, "start", curves[i].name);
  }
  return text + "</svg>\n";
}

}  // namespace outflank::report
