#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "arena/endgame_suite.h"
#include "arena/learning_curve.h"
#include "common/random.h"
#include "report/run_data.h"
#include "report/run_ratings.h"
#include "training/config/config.h"

namespace outflank::training {

// The time that a run of this length sets aside for its final rating.
double final_rating_seconds(const LadderOptions& options, double run_seconds);

// Measures a run: a learning curve while it trains, and a final rating and a match when it ends. It has its
// own random stream and its own file, ratings.json, so it never changes what is learned.
class RunRater {
 public:
  struct Context {
    std::filesystem::path directory;
    Game game;
    int threads = 1;
    Random random;
    std::function<model::Model()> snapshot;  // of the present weights, which it must not follow
    std::function<std::optional<model::Model>(std::int64_t steps)> kept_checkpoint;
    std::function<void(const std::string&)> log;
    std::string start_from;  // the config's, and that model, if it can still be loaded
    std::function<std::optional<model::Model>()> starting_model;
  };

  // `start` is where the run resumes; whatever was measured after that is dropped.
  RunRater(const LadderOptions& options, Context context, const report::Totals& start,
           const Interrupt& interrupt);

  // Points are evenly spaced in the logarithm of the time, until that would leave ladder.every_seconds
  // between them. Weights that are about to be saved are due sooner.
  [[nodiscard]] bool is_due(const report::Totals& totals, bool will_be_saved = false) const;

  // Adds a point to the curve, with its part of the time that a run of `run_seconds` has for them. Gives
  // nothing if too few games fit; that time is then saved for the next.
  std::optional<report::RunRatings::Point> rate(const report::Totals& totals, double run_seconds);

  // For the weights that the run finished with, which also play the model that it began from. An interrupt
  // keeps the games so far.
  const report::RunRatings& finish(const report::Totals& totals);

 private:
  [[nodiscard]] double next_point_after(double seconds) const;
  [[nodiscard]] arena::LadderBudget budget(double seconds, const report::Totals& totals) const;
  void prepare_suites(double curve_seconds, double most_now);
  bool measure(const model::Model& model, const report::Totals& totals, double radius, double seconds);
  void play_starting_model(const model::Model& model, const arena::LadderBudget& budget);
  void play_closing_match(const model::Model& model, const arena::LadderBudget& budget);
  void store();

  LadderOptions options_;
  Context context_;
  const Interrupt& interrupt_;
  report::RunRatings ratings_;
  arena::LearningCurve curve_;
  std::optional<arena::EndgameSuite> endgames_;
  std::optional<arena::ValueSuite> values_;  // once the run's length is known
  double endgame_seconds_ = 0;               // that preparing both has taken
  double tried_at_ = 0;                      // the run's seconds at the latest point,
  double due_ = 0;                           // and at the next
};

}  // namespace outflank::training
