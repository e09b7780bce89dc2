#pragma once

// How sweep shows its plan and its result: as text, or as one JSON line a setting.

#include <filesystem>
#include <string_view>

#include "report/comparison.h"
#include "training/sweep/sweep_plan.h"

namespace outflank::cli {

void print_sweep_plan(const training::SweepPlan& plan, bool json);
void print_sweep(const report::Comparison& result, const std::filesystem::path& directory, bool json);

// The table and the conclusion, which `report` shows too. `rows` is the heading of the first column.
void print_comparison(const report::Comparison& result, std::string_view rows);

}  // namespace outflank::cli
