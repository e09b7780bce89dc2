#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "common/interrupt.h"
#include "common/ranks.h"
#include "common/stopwatch.h"
#include "report/run_ratings.h"
#include "training/checkpoint/manifest.h"
#include "training/config/config.h"

namespace outflank::training {

// Seconds since any fixed moment. Tests bring their own.
using Clock = std::function<double()>;

inline Clock wall_clock() {
  return [stopwatch = Stopwatch()] { return stopwatch.seconds(); };
}

struct RunSummary {
  report::Totals totals;
  bool finished = false;       // if not, it was interrupted, and saved
  bool was_finished = false;   // before this call, which left it as it was
  report::RunRatings ratings;  // of a finished run
};

// Throws InputError if the run lacks its device or would not fit in memory, or is new and lacks the model
// or the files that it names.
void check_can_train(const RunConfig& config, const std::filesystem::path& directory, const Ranks& ranks);

// Starts or resumes the run in `directory`, and goes on until its budget is spent or it is interrupted. A run
// that is finished already is left untouched, unless it is damaged. If it throws, the last save is whole.
// The caller must be the leader of the ranks; see Coordinator.
RunSummary train(const RunConfig& asked, const std::filesystem::path& directory, const std::string& version,
                 const Interrupt& interrupt, Ranks& ranks = Ranks::alone(),
                 const Clock& clock = wall_clock());

}  // namespace outflank::training
