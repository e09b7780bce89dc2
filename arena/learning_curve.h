#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "arena/ladder.h"
#include "arena/stats/ratings.h"

namespace outflank::arena {

// Rates the checkpoints of one run. They play each other and the ladder's levels, and one Bradley-Terry fit
// of all those games gives every rating. So the scale goes on above the top level, and later games sharpen
// the earlier ratings.
//
// Players are numbered: the levels first, then the checkpoints from the oldest.
class LearningCurve {
 public:
  // `checkpoints` and `pairings` are those of the run so far, if it is resumed.
  explicit LearningCurve(const Game& game, int checkpoints = 0, std::vector<Pairing> pairings = {});

  static int player_of(int checkpoint) { return static_cast<int>(ladder_levels().size()) + checkpoint; }

  // Adds a checkpoint, which is then the newest. Its model must not change afterwards.
  void add(const model::Model& model);

  // Lets an earlier checkpoint play again. Only a few models are kept at a time.
  void attach(int checkpoint, const model::Model& model);

  // Takes back the newest checkpoint, which must have no games.
  void remove_newest();

  // The time that a new checkpoint needs for enough games to be shown, as far as is known.
  [[nodiscard]] double least_seconds(int threads) const;

  // Plays until the newest checkpoint's 95% interval is within `radius` either way, or the budget is spent.
  void measure(double radius, const LadderBudget& budget, const Interrupt& interrupt);

  // Nothing for a checkpoint that has played no games.
  [[nodiscard]] std::optional<Elo> rating(int checkpoint) const {
    return fit_.ratings[player_of(checkpoint)];
  }
  [[nodiscard]] int games(int checkpoint) const;

  // One for each two players that have met. The first is the later checkpoint.
  [[nodiscard]] const std::vector<Pairing>& pairings() const { return pairings_; }

 private:
  struct Plan {
    int first = 0;
    int second = 0;
    int games = 0;
  };

  [[nodiscard]] int newest() const { return player_of(checkpoints_ - 1); }
  [[nodiscard]] double seconds_per_game(int player) const;
  [[nodiscard]] Plan plan(int first, int second, double seconds, int threads) const;
  [[nodiscard]] Plan first_plan(double seconds, int threads) const;
  [[nodiscard]] Plan most_informative_plan(double seconds, int threads) const;
  [[nodiscard]] double variance_removed(const Plan& plan) const;
  void play(const Plan& plan, const LadderBudget& budget, const Interrupt& interrupt);
  std::vector<Pairing>::iterator find_pairing(int first, int second);
  void record(int first, int second, const Sample& sample);
  void refit();
  void drop_spare_model();

  Game game_;
  int checkpoints_;
  std::vector<Pairing> pairings_;
  RatingFit fit_;
  std::unique_ptr<Openings> openings_;   // made once, since that takes longer than a game between models
  std::map<int, model::Model> models_;   // by player
  std::map<int, double> level_seconds_;  // that one side of a game took on one thread, as last measured
  double model_seconds_ = 0;
  std::map<std::pair<int, int>, std::set<std::vector<Move>>> pairs_played_;  // by each two players
};

}  // namespace outflank::arena
