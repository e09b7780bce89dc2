#include "engine/candidate.h"

#include <algorithm>

#include "model/value_scale.h"

namespace outflank::engine {

Candidate Candidate::solved(Move move, int margin) {
  return {move, static_cast<float>(std::clamp(margin, -1, 1)), margin, true};
}

Candidate Candidate::estimated(Move move, double margin, int size) {
  return {move, model::ValueScale{size * size}.value(margin), margin};
}

double Candidate::margin() const {
  return discs.value_or(model::ValueScale{.linear = false}.discs(value.value_or(0), 0));
}

Candidate Candidate::negated() const {
  Candidate other = *this;
  if (value) other.value = 0 - *value;  // a draw stays 0, not -0
  if (discs) other.discs = 0 - *discs;
  return other;
}

}  // namespace outflank::engine
