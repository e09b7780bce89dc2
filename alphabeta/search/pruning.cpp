#include "alphabeta/search/pruning.h"

#include <cmath>
#include <numbers>

namespace outflank::alphabeta {
namespace {

constexpr int kSolverReach = 2;  // the plies that the solver saves at the end of a line

// The variance of a search's error, as a part of that of the network's own. Each ply removes less than the
// one before, and the end of the game removes it all.
double variance_left(const Tuning& tuning, int empties, int depth) {
  return tuning.error_half_life / (tuning.error_half_life + depth) *
         std::max(0.0, 1 - static_cast<double>(depth) / empties);
}

// The network's measured error with this many empty squares, interpolated between the middles of the phases.
double measured_deviation(const Calibration& calibration, int empties, int squares) {
  constexpr int kLast = Calibration::kPhases - 1;
  const double phase = std::clamp<double>(1.0 * Calibration::kPhases * empties / squares - 0.5, 0, kLast);
  const int before = std::min(static_cast<int>(phase), kLast - 1);
  return std::lerp(calibration.deviations[before], calibration.deviations[before + 1], phase - before);
}

// What a depth beyond the end of the game adds to ProbCut's margins, in standard deviations.
double endgame_widening(const Tuning& tuning, int empties, int depth) {
  return tuning.endgame_sigmas_per_ply * std::max(0, depth - Pruning::depth_to_end(empties));
}

double probcut_sigmas(const Tuning& tuning, int empties, int depth) {
  return tuning.probcut_sigmas + tuning.probcut_sigmas_per_ply * std::min(depth, empties) +
         endgame_widening(tuning, empties, depth);
}

int rounded(double number) { return static_cast<int>(std::lround(number)); }

NodePruning node_pruning(const Tuning& tuning, const Calibration& calibration, int squares, int empties,
                         int depth) {
  const int plies = std::min(depth, empties);
  const double measured = measured_deviation(calibration, empties - plies / 4, squares) *
                          std::exp(tuning.late_widening * (1 - 2.0 * empties / squares));
  // The standard deviation of the difference between searches to `shallow` and to `depth`. It follows from
  // the one that was measured, between searches to 0 and to kSampleDepth.
  const auto deviation = [&](int shallow) {
    const auto left = [&](int searched) { return variance_left(tuning, empties, searched); };
    return measured * std::sqrt((left(shallow) - left(plies)) / (1 - left(Calibration::kSampleDepth)));
  };

  const auto margins = [&](double above) {
    return NodePruning::Margins{rounded(above), rounded(tuning.fail_low_factor * above)};
  };

  NodePruning node;
  const double static_sigmas =
      tuning.static_sigmas + tuning.static_sigmas_per_ply * plies + endgame_widening(tuning, empties, depth);
  node.static_margins = margins(static_sigmas * deviation(0));
  node.solve = empties <= std::min(tuning.solver_empties + tuning.solver_empties_per_ply * depth,
                                   tuning.solver_most_empties);
  if (plies >= tuning.probcut_depth && !node.solve) {
    node.probcut_depth = std::max(1, static_cast<int>(tuning.probcut_share * plies));
    node.probcut_margins = margins(probcut_sigmas(tuning, empties, depth) * deviation(node.probcut_depth));
  }
  const double scale = NodePruning::kWhole * tuning.reduction_scale * std::pow(plies, tuning.reduction_power);
  node.reduction_rate = rounded(scale / measured);
  node.deficit_rate = rounded(scale * tuning.reduction_deficit / measured);
  node.reduction_base = rounded(scale * tuning.reduction_base);
  return node;
}

}  // namespace

Pruning::Pruning(const Tuning& tuning, const Calibration& calibration, int squares)
    : tuning_(tuning), nodes_((squares + 1) * (kMaxDepth + 1)) {
  for (int empties = 1; empties <= squares; ++empties) {
    for (int depth = 1; depth <= kMaxDepth; ++depth)
      nodes_[empties * (kMaxDepth + 1) + depth] = node_pruning(tuning, calibration, squares, empties, depth);
  }
}

int Pruning::depth_to_end(int empties) { return std::max(1, empties - kSolverReach); }

int Pruning::confidence(int empties, int depth) const {
  return static_cast<int>(100 * std::erf(probcut_sigmas(tuning_, empties, depth) / std::numbers::sqrt2));
}

}  // namespace outflank::alphabeta
