#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "arena/match.h"

namespace outflank::arena {

// Collects a match's games, which finish in any order. The SPRT sees them in the order of their numbers, so
// where it stops does not depend on which thread was quicker.
class Scoresheet {
 public:
  explicit Scoresheet(const std::optional<Sprt>& sprt, int seats = 2) : sprt_(sprt), seats_(seats) {}

  void add(PlayedGame game);

  [[nodiscard]] bool decided() const { return decided_; }
  [[nodiscard]] int games() const { return static_cast<int>(in_order_.size() + waiting_.size()); }
  [[nodiscard]] double points() const { return points_; }

  // Games played beyond the SPRT's stopping point are left out. Call it once, at the end.
  MatchResult close();

 private:
  // A "pair" is the games of one opening, one for each seat.
  [[nodiscard]] bool is_complete(int pair) const;
  void count_pair(int pair);

  std::optional<Sprt> sprt_;
  int seats_;
  bool decided_ = false;
  double points_ = 0;
  std::map<int, PlayedGame> waiting_;  // for an earlier game, or for the other of their pair
  std::vector<PlayedGame> in_order_;
  std::vector<PairResult> pairs_;
  std::map<std::string, int> distinct_games_;  // each with a number
  std::set<std::vector<int>> distinct_pairs_;
};

}  // namespace outflank::arena
