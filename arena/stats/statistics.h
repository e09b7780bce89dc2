#pragma once

// The statistics of a match between two players. The two games of an opening are not independent, so
// everything here counts pairs. With more than two seats, a "pair" is one game in each of them.

#include <array>
#include <numbers>
#include <span>

namespace outflank::arena {

// The points that the first player took from one opening: 1 for a win and 0.5 for a draw.
struct PairResult {
  double points = 0;
  int games = 2;        // fewer than the seats if the match ended first
  bool repeat = false;  // the very same games as an earlier pair, and so no new evidence
};

// A difference in Elo, or a rating, with its 95% interval.
struct Elo {
  double value = 0;
  double low = 0;
  double high = 0;
};

inline constexpr double kNormal95 = 1.959964;  // standard deviations either way
inline constexpr double kEloPerLogit = 400 / std::numbers::ln10;

double elo_of_score(double score);
double score_of_elo(double elo);

// A score, and how much evidence stands behind it.
struct Sample {
  int games = 0;
  double score = 0.5;
  double effective_games = 0;  // this many independent wins and losses would be as precise
};

Sample sample_of(std::span<const PairResult> pairs);

// Two independent samples as one. They must have games.
Sample pooled(const Sample& a, const Sample& b);

// Wilson's 95% interval for the score. The sample must have games.
std::array<double, 2> score_interval(const Sample& sample);

// The score against one opponent of a player that wins this share against seats - 1 copies of it, if each
// seat's chance is in proportion to its strength (Luce's model).
double score_against_one(double share, int seats);

// With that interval. A score of 0 or 1 is moved in by a quarter of a game, so that all three are finite.
// The sample must have games.
Elo elo_of(const Sample& sample);

// The generalised sequential probability ratio test (GSPRT), on a pair's five outcomes (the pentanomial
// model), with both error rates at 5%. H0 is that the first player is elo0 stronger; H1, elo1.
class Sprt {
 public:
  enum class Verdict { kUndecided, kH0, kH1 };
  static constexpr double kBound = 2.944439;  // log(0.95 / 0.05)

  static bool accepts(double low, double high) { return -2000 <= low && low < high && high <= 2000; }

  Sprt(double low, double high) : elo0_(low), elo1_(high) {}

  // Repeats and half pairs are ignored.
  void add(const PairResult& pair);

  [[nodiscard]] double log_likelihood_ratio() const;
  [[nodiscard]] Verdict verdict() const;
  [[nodiscard]] const char* verdict_name() const;  // "H0", "H1" or "undecided"
  [[nodiscard]] double elo0() const { return elo0_; }
  [[nodiscard]] double elo1() const { return elo1_; }

 private:
  double elo0_;
  double elo1_;
  std::array<int, 5> counts_{};  // of pairs, by half points
};

}  // namespace outflank::arena
