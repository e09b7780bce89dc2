#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/tune/spsa.h"
#include "common/system.h"

namespace outflank::arena {

struct TuningStep {
  int games = 0;  // in all, by its end
  ParameterValues values;
};

// A tuning's directory. tune.json says what is tuned, and steps.jsonl gains a line at each step.
class TuningLog {
 public:
  // Makes the directory, or opens it to go on. Throws InputError if it holds anything but a tuning with this
  // setup, or is in use.
  TuningLog(const std::filesystem::path& directory, const std::map<std::string, std::string>& setup,
            std::vector<Parameter> parameters);

  [[nodiscard]] const std::vector<TuningStep>& steps() const { return steps_; }

  // It takes the place of any step with this number, or a later one.
  void add(int number, const TuningStep& step);

 private:
  void read_steps();

  std::filesystem::path steps_file_;
  std::vector<Parameter> parameters_;
  std::optional<PathLock> lock_;
  std::vector<TuningStep> steps_;
};

}  // namespace outflank::arena
