#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "common/interrupt.h"
#include "training/sweep/sweep_plan.h"

namespace outflank::training {

// Trains or resumes every run, each as `outflank train` in a process of its own, so that not even a crash in
// one harms the others. Each setting gets its first seed before any gets its second. An interrupt is passed
// on, and the runs save before this returns. Returns why each run that failed did so, by its directory.
std::map<std::filesystem::path, std::string> train_sweep(const SweepPlan& plan, const Interrupt& interrupt);

}  // namespace outflank::training
