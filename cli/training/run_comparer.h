#pragma once

#include <filesystem>
#include <limits>
#include <string>

#include "cli/flags/match_flags.h"
#include "cli/flags/models.h"
#include "cli/flags/shared_flags.h"
#include "report/comparison.h"

namespace outflank::cli {

// What sweep and report share: the tournament that rates runs in the same games, and its flags. The final
// models play a round robin, and the earlier checkpoints are rated against them and each other.
class RunComparer {
 public:
  struct Plan {
    Game game;
    std::uint64_t seed = 0;
    int runs = 2;
    std::string player_options;                                // unless the flags give others, or a clock
    double seconds = std::numeric_limits<double>::infinity();  // for all the games, unless flags set a match
    std::filesystem::path
        sweep;  // if there is one, it holds the runs, and the logs that the games resume from
  };

  void declare(Arguments& arguments, const std::string& options_help);

  [[nodiscard]] int threads() const { return threads_.count(); }
  [[nodiscard]] const ModelLoader& models() const { return models_; }
  MatchFlags& match_flags() { return match_flags_; }

  // Checks the flags, and writes nothing. Throws InputError.
  void prepare(const Plan& plan);

  // Fills in all but the settings' names, values and runs' directories. A run that cannot be loaded gets a
  // failure. Returns false if an interrupt came, or if fewer than two runs could be rated. Call it within
  // match_flags().run().
  bool rate(report::Comparison& comparison);

 private:
  struct Entrants;

  [[nodiscard]] engine::PlayerSpec player_at(const std::string& path) const;
  void enter(report::Comparison::Run& run, Entrants& entrants) const;
  void play_finals(Entrants& entrants);
  void play_checkpoints(Entrants& entrants);

  ThreadsFlag threads_;
  std::string player_options_;
  MatchFlags match_flags_;
  ModelLoader models_;
  Plan plan_;
  arena::MatchOptions match_;
};

}  // namespace outflank::cli
