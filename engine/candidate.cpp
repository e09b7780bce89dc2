#include "engine/candidate.h"

#include <algorithm>
#include <cmath>

namespace outflank::engine {
namespace {

// A convention, not a fit: a lead of this many discs is shown as a value of 0.76.
constexpr double kDiscsPerUnit = 16;

}  // namespace

Candidate Candidate::solved(Move move, int margin) {
  return {move, static_cast<float>(std::clamp(margin, -1, 1)), margin, true};
}

Candidate Candidate::estimated(Move move, double margin) {
  return {move, static_cast<float>(std::tanh(margin / kDiscsPerUnit)), margin};
}

double Candidate::margin() const {
  return discs.value_or(kDiscsPerUnit * std::atanh(std::clamp<double>(value.value_or(0), -0.999, 0.999)));
}

Candidate Candidate::negated() const {
  Candidate other = *this;
  if (value) other.value = 0 - *value;  // a draw stays 0, not -0
  if (discs) other.discs = 0 - *discs;
  return other;
}

}  // namespace outflank::engine
