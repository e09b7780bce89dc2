#include "arena/tune/varied_player.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/error.h"

namespace outflank::arena {
namespace {

Parameter parse_range(const std::string& range) {
  constexpr double kLargest = 1e15;
  const std::size_t equals = range.find('=');
  const std::size_t comma = range.find(',', equals);
  if (comma == std::string::npos) throw InputError("it must be OPTION=LOW,HIGH");
  Parameter parameter{.name = range.substr(0, equals)};
  Settings settings;
  settings.number("LOW", parameter.low, -kLargest, kLargest, "");
  settings.number("HIGH", parameter.high, -kLargest, kLargest, "");
  settings.set("LOW", range.substr(equals + 1, comma - equals - 1));
  settings.set("HIGH", range.substr(comma + 1));
  if (parameter.low >= parameter.high) throw InputError("LOW must be less than HIGH");
  return parameter;
}

// The player's text with more options, "KEY=VALUE,...", which override its own. They go before a `path=` or
// `cmd=`, since that takes the rest of the text.
engine::PlayerSpec parse_with(std::string text, const engine::PlayerSpec& loaded,
                              const std::string& options) {
  if (text == loaded.model_path()) text = "model:path=" + text;
  if (text.find(':') == std::string::npos) text += ':';
  const std::size_t last = std::min(text.find("path="), text.find("cmd="));
  if (last == std::string::npos && !text.ends_with(':') && !text.ends_with(',')) text += ',';
  return engine::PlayerSpec::parse(text.insert(std::min(last, text.size()), options));
}

}  // namespace

VariedPlayer::VariedPlayer(std::string text, engine::PlayerSpec loaded,
                           const std::vector<std::string>& ranges)
    : text_(std::move(text)), loaded_(std::move(loaded)) {
  for (const std::string& range : ranges) {
    try {
      add(range);
    } catch (const InputError& error) {
      throw InputError(fmt::format("cannot vary '{}': {}", range, error.what()));
    }
  }
}

void VariedPlayer::add(const std::string& range) {
  Parameter parameter = parse_range(range);
  if (std::ranges::count(parameters_, parameter.name, &Parameter::name) > 0)
    throw InputError("it is varied twice");
  for (const double end : {parameter.low, parameter.high})
    parse_with(text_, loaded_, fmt::format("{}={},", parameter.name, end));  // for its errors
  const std::optional<engine::NumericOption> option = loaded_.numeric_option(parameter.name);
  if (!option) throw InputError("it is not one of the numbers that set the player's search");
  parameter.is_whole = option->is_whole;
  const bool holds = option->value >= parameter.low && option->value <= parameter.high;
  start_.push_back(holds ? option->value : std::midpoint(parameter.low, parameter.high));
  parameters_.push_back(parameter);
  static_cast<void>(at(start_));  // the options must also suit each other, and the model
}

ParameterValues VariedPlayer::rounded(ParameterValues values) const {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Parameter& parameter = parameters_[i];
    const double decimals =
        parameter.is_whole ? 0 : 3 - std::floor(std::log10(parameter.high - parameter.low));
    const double scale = std::pow(10, std::max(decimals, 0.0));
    values[i] = std::clamp(std::round(values[i] * scale) / scale, parameter.low, parameter.high);
  }
  return values;
}

engine::PlayerSpec VariedPlayer::at(const ParameterValues& values) const {
  std::string options;
  for (std::size_t i = 0; const double value : rounded(values))
    options += fmt::format("{}={},", parameters_[i++].name, value);
  const engine::PlayerSpec spec = parse_with(text_, loaded_, options);
  return loaded_.model() != nullptr ? spec.with_model(*loaded_.model(), loaded_.model_path()) : spec;
}

}  // namespace outflank::arena
