#include "alphabeta/search/pruning.h"

#include <cmath>
#include <numbers>

namespace outflank::alphabeta {
namespace {

// ProbCut's margins, in standard deviations.
constexpr double kStaticSigmas = 0.55;
constexpr double kStaticSigmasPerPly = 0.12;
constexpr double kProbCutSigmas = 0.85;
constexpr double kSigmasPerSparePly = 0.15;

constexpr double kProbCutDepth = 4.0;
constexpr double kShallowShare = 0.4;

// Plies of reduction: kReductionScale * depth^kReductionPower * (loss + kDeficitWeight * deficit +
// kReductionBase), with the loss and the deficit in standard deviations.
constexpr double kReductionScale = 0.75;
constexpr double kReductionPower = 0.4;
constexpr double kDeficitWeight = 0.4;
constexpr double kReductionBase = 0.35;

// The solver takes over at kSolverEmpties with no depth left, and an empty square earlier for every so many
// plies, up to kMostSolverEmpties.
constexpr double kSolverEmpties = 5.0;
constexpr double kPliesPerSolverEmpty = 1.5;
constexpr int kMostSolverEmpties = 11;
constexpr int kSolverReach = 2;  // plies that this saves

// The variance of a search's error, as a part of that of the network's own. Each ply removes less than the
// one before, and the end of the game removes it all.
double variance_left(int empties, int depth) {
  constexpr double kHalfLife = 6;  // plies
  return kHalfLife / (kHalfLife + depth) * std::max(0.0, 1 - static_cast<double>(depth) / empties);
}

// Between the middles of the phases.
double measured_deviation(const Calibration& calibration, int empties, int squares) {
  constexpr int kLast = Calibration::kPhases - 1;
  const double phase = std::clamp<double>(1.0 * Calibration::kPhases * empties / squares - 0.5, 0, kLast);
  const int before = std::min(static_cast<int>(phase), kLast - 1);
  return std::lerp(calibration.deviations[before], calibration.deviations[before + 1], phase - before);
}

int spare_plies(int empties, int depth) { return std::max(0, depth - Pruning::depth_to_end(empties)); }

double probcut_sigmas(int empties, int depth) {
  return kProbCutSigmas + kSigmasPerSparePly * spare_plies(empties, depth);
}

NodePruning node_pruning(const Calibration& calibration, int squares, int empties, int depth) {
  const int plies = std::min(depth, empties);
  const double measured = measured_deviation(calibration, empties - plies / 4, squares);
  // Of a search to `depth` from one to `shallow`.
  const auto deviation = [&](int shallow) {
    return measured * std::sqrt((variance_left(empties, shallow) - variance_left(empties, plies)) /
                                (1 - variance_left(empties, Calibration::kSampleDepth)));
  };
  const auto whole = [](double number) { return static_cast<int>(std::lround(number)); };

  NodePruning node;
  const double widening = kSigmasPerSparePly * spare_plies(empties, depth);
  node.static_margin = whole((kStaticSigmas + kStaticSigmasPerPly * plies + widening) * deviation(0));
  node.solve = empties <= std::min<double>(kSolverEmpties + depth / kPliesPerSolverEmpty, kMostSolverEmpties);
  if (plies >= kProbCutDepth && !node.solve) {
    node.probcut_depth = std::max(1, static_cast<int>(kShallowShare * plies));
    node.probcut_margin = whole(probcut_sigmas(empties, depth) * deviation(node.probcut_depth));
  }
  const double scale = NodePruning::kWhole * kReductionScale * std::pow(plies, kReductionPower);
  node.reduction_rate = whole(scale / measured);
  node.deficit_rate = whole(scale * kDeficitWeight / measured);
  node.reduction_base = whole(scale * kReductionBase);
  return node;
}

}  // namespace

Pruning::Pruning(const Calibration& calibration, int squares) : nodes_((squares + 1) * (kMaxDepth + 1)) {
  for (int empties = 1; empties <= squares; ++empties) {
    for (int depth = 1; depth <= kMaxDepth; ++depth)
      nodes_[empties * (kMaxDepth + 1) + depth] = node_pruning(calibration, squares, empties, depth);
  }
}

int Pruning::depth_to_end(int empties) { return std::max(1, empties - kSolverReach); }

int Pruning::confidence(int empties, int depth) {
  return static_cast<int>(100 * std::erf(probcut_sigmas(empties, depth) / std::numbers::sqrt2));
}

}  // namespace outflank::alphabeta
