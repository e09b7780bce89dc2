#include "arena/tune/spsa.h"

#include <algorithm>
#include <cmath>

namespace outflank::arena {
namespace {

// These are parts of a parameter's range. Games are noisy and optima flat, so the nudge is large and stays
// so.
constexpr double kNudge = 0.2;
constexpr double kFirstGain = 0.005;  // for one game won

constexpr double kStabilityGames = 500;  // Spall's A
constexpr double kGainDecay = 0.602;     // and his alpha

}  // namespace

Perturbation perturb(std::span<const Parameter> parameters, const ParameterValues& values, Random random) {
  Perturbation perturbation;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    const int sign = random.below(2) == 0 ? 1 : -1;
    const double nudge =
        sign * std::max(kNudge * (parameter.high - parameter.low), parameter.is_whole ? 0.5 : 0);
    const double dither = random.uniform();  // so that a whole number is right on average
    const auto playable = [&](double value) {
      return std::clamp(parameter.is_whole ? std::floor(value + dither) : value, parameter.low,
                        parameter.high);
    };
    perturbation.signs.push_back(sign);
    perturbation.first.push_back(playable(values[i] + nudge));
    perturbation.second.push_back(playable(values[i] - nudge));
  }
  return perturbation;
}

ParameterValues after_step(std::span<const Parameter> parameters, ParameterValues values,
                           const Perturbation& perturbation, double lead, int earlier_games) {
  const double gain = kFirstGain * std::pow(1 + earlier_games / kStabilityGames, -kGainDecay);
  const double step = std::clamp(gain * lead, -kNudge, kNudge);  // no further than was tried
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    values[i] = std::clamp(values[i] + step * perturbation.signs[i] * (parameter.high - parameter.low),
                           parameter.low, parameter.high);
  }
  return values;
}

}  // namespace outflank::arena
