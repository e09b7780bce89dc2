#include "arena/stats/statistics.h"

#include <algorithm>
#include <cmath>

namespace outflank::arena {
namespace {

// The log likelihood of the counts, less a constant, under the likeliest distribution that has this mean
// score. That distribution is count / (1 + tilt * (outcome - mean)), for the tilt that makes the mean right.
double best_log_likelihood(const std::array<int, 5>& counts, double mean) {
  constexpr double kUnseen = 1e-3;  // keeps every outcome possible
  const auto sum = [&](auto term) {
    double total = 0;
    for (int i = 0; i < counts.size(); ++i)
      total += std::max<double>(counts[i], kUnseen) * term(i / 4.0 - mean);
    return total;
  };
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  double tilt = 0;
  for (int step = 0; step < 50; ++step) {
    tilt = (low + high) / 2;
    (sum([&](double gap) { return gap / (1 + tilt * gap); }) > 0 ? low : high) = tilt;
  }
  return -sum([&](double gap) { return std::log1p(tilt * gap); });
}

}  // namespace

double elo_of_score(double score) { return 400 * std::log10(score / (1 - score)); }

double score_of_elo(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

Sample sample_of(std::span<const PairResult> pairs) {
  if (pairs.empty()) return {};
  Sample sample;
  double points = 0;
  for (const PairResult& pair : pairs) {
    sample.games += pair.games;
    points += pair.points;
  }
  sample.score = points / sample.games;

  // The pairs' spread, against the widest that this score allows. Adding a won and a lost pair to both keeps
  // a short or one-sided match from claiming precision: at 100%, a pair is worth one game.
  constexpr double kPriorSpread = 0.5;
  double spread = kPriorSpread;
  double widest = kPriorSpread;
  for (const PairResult& pair : pairs) {
    spread += std::pow(pair.points / pair.games - sample.score, 2);
    widest += sample.score * (1 - sample.score);
  }
  sample.effective_games = std::ranges::count(pairs, false, &PairResult::repeat) * widest / spread;
  return sample;
}

Sample pooled(const Sample& a, const Sample& b) {
  const int games = a.games + b.games;
  return {games, (a.games * a.score + b.games * b.score) / games, a.effective_games + b.effective_games};
}

std::array<double, 2> score_interval(const Sample& sample) {
  const double score = sample.score;
  const double k = kNormal95 * kNormal95 / sample.effective_games;
  const double centre = (score + k / 2) / (1 + k);
  const double radius = std::sqrt(k * score * (1 - score) + k * k / 4) / (1 + k);
  return {std::max(0.0, centre - radius), std::min(1.0, centre + radius)};
}

double score_against_one(double share, int seats) {
  return seats == 2 ? share : share * (seats - 1) / (1 + share * (seats - 2));
}

Elo elo_of(const Sample& sample) {
  const auto elo_within = [&](double share, double games_from_edge) {
    const double edge = games_from_edge / sample.games;
    return elo_of_score(std::clamp(share, edge, 1 - edge));
  };
  const auto [low, high] = score_interval(sample);
  return {elo_within(sample.score, 0.25), elo_within(low, 0.01), elo_within(high, 0.01)};
}

void Sprt::add(const PairResult& pair) {
  if (pair.games == 2 && !pair.repeat) ++counts_[std::lround(2 * pair.points)];
}

double Sprt::log_likelihood_ratio() const {
  return best_log_likelihood(counts_, score_of_elo(elo1_)) -
         best_log_likelihood(counts_, score_of_elo(elo0_));
}

const char* Sprt::verdict_name() const {
  if (verdict() == Verdict::kUndecided) return "undecided";
  return verdict() == Verdict::kH1 ? "H1" : "H0";
}

Sprt::Verdict Sprt::verdict() const {
  const double ratio = log_likelihood_ratio();
  if (std::abs(ratio) < kBound) return Verdict::kUndecided;
  return ratio > 0 ? Verdict::kH1 : Verdict::kH0;
}

}  // namespace outflank::arena
