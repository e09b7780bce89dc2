#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "training/config/config.h"

namespace outflank::training {

struct SweepOptions {
  std::vector<std::string> configs;      // each is tried with every choice of the varied values
  std::vector<std::string> assignments;  // each KEY=VALUE, for every run
  std::vector<std::string> varied;       // each KEY=A,B...
  bool one_at_a_time = false;  // the first values, and each other value on its own; else every combination
  int seeds = 3;               // the config's, and those after it
  std::filesystem::path directory;
  int threads = 1;  // for all the runs at a time
  int jobs = 0;     // runs at a time; 0 is as many as fit if the config sets its threads, and else one
};

struct SweepRun {
  std::filesystem::path directory;
  RunConfig config;
};

struct SweepSetting {
  std::string name;
  std::vector<std::pair<std::string, std::string>>
      values;                  // of the varied keys, after `config` if there are several
  std::vector<SweepRun> runs;  // one for each seed
};

struct SweepPlan {
  std::vector<SweepSetting> settings;
  int jobs = 1;
  std::string remark;  // on the budgets of several configs, if they differed
};

// Resolves and checks every run's config, and writes nothing. Throws InputError if any run could not start,
// or if its directory holds a run that learned with other settings.
SweepPlan plan_sweep(SweepOptions options);

}  // namespace outflank::training
