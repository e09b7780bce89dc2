#include "model/value_scale.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "common/error.h"
#include "common/settings.h"
#include "model/options.h"

namespace outflank::model {
namespace {

constexpr const char* kGainsKey = "value_gains";

std::vector<float> parse_gains(const std::string& text) {
  constexpr float kMost = 100;
  std::vector<float> gains;
  std::istringstream stream(text);
  for (float gain = 0; stream >> gain;) gains.push_back(gain);
  const auto is_sound = [](float gain) { return gain > 0 && gain < kMost; };
  if (!stream.eof() || gains.size() < 2 || !std::ranges::all_of(gains, is_sound))
    throw InputError(fmt::format("{} must be two or more positive numbers, with spaces between", kGainsKey));
  return gains;
}

}  // namespace

ValueScale ValueScale::from_metadata(const std::map<std::string, std::string>& metadata, const Game& game) {
  ModelOptions options = ModelOptions::unless_named();
  Settings settings;
  settings.section("model", options);
  for (const char* const key : {"model.margin_weight", "model.value_curve"}) {
    if (metadata.contains(key)) settings.set(key, metadata.at(key));
  }
  ValueScale scale = options.scale(game);
  if (metadata.contains(kGainsKey)) scale.gains = parse_gains(metadata.at(kGainsKey));
  return scale;
}

std::map<std::string, std::string> ValueScale::metadata() const {
  std::map<std::string, std::string> keys = {{"model.margin_weight", fmt::format("{}", margin_weight)},
                                             {"model.value_curve", linear ? "linear" : "tanh"}};
  if (!gains.empty()) keys[kGainsKey] = fmt::format("{:.3f}", fmt::join(gains, " "));
  if (!follows_margin()) return keys;
  keys["value_to_discs"] =
      (linear ? fmt::format("{} * value", squares)
              : fmt::format("{} * atanh(value)", kHeadUnit * static_cast<float>(squares))) +
      (gains.empty() ? "" : fmt::format(" * interp(empties / {}, {})", squares, kGainsKey));
  return keys;
}

double ValueScale::discs(float value, int empties) const {
  constexpr double kNearlyOne = 1 - 1e-7;
  const double head =
      linear ? value / kHeadUnit : std::atanh(std::clamp<double>(value, -kNearlyOne, kNearlyOne));
  return std::clamp<double>(head * head_discs(empties), -squares, squares);
}

double ValueScale::head_discs(int empties) const {
  const double unit = static_cast<double>(kHeadUnit) * squares;
  if (gains.empty()) return unit;
  const int last = static_cast<int>(gains.size()) - 1;
  const double place = std::clamp<double>(1.0 * last * empties / squares, 0, last);
  const int before = std::min(static_cast<int>(place), last - 1);
  return unit * std::lerp(gains[before], gains[before + 1], place - before);
}

}  // namespace outflank::model
