#pragma once

#include "arena/stats/statistics.h"

namespace outflank::arena {

enum class Verdict { kWorse, kUndecided, kBetter };

// It is read off the lead's own interval, so a verdict and the figures beside it cannot disagree.
constexpr Verdict verdict_of(const Elo& lead) {
  if (lead.low > 0) return Verdict::kBetter;
  return lead.high < 0 ? Verdict::kWorse : Verdict::kUndecided;
}

constexpr const char* verdict_name(Verdict verdict) {
  if (verdict == Verdict::kUndecided) return "undecided";
  return verdict == Verdict::kBetter ? "better" : "worse";
}

}  // namespace outflank::arena
