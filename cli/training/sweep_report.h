#pragma once

// How sweep shows its plan and its result: as text, or as one JSON line a setting.

#include <filesystem>

#include "report/sweep_result.h"
#include "training/sweep/sweep_plan.h"

namespace outflank::cli {

void print_sweep_plan(const training::SweepPlan& plan, bool json);
void print_sweep(const report::SweepResult& result, const std::filesystem::path& directory, bool json);

}  // namespace outflank::cli
