#pragma once

// The files that a sweep leaves in its directory, beside its runs. docs/experiments.md lists them.

#include <filesystem>
#include <string>
#include <vector>

#include "report/comparison.h"
#include "report/curves.h"

namespace outflank::report {

// It marks a directory as a sweep's, and holds the result once there is one.
inline constexpr const char* kSweepFile = "sweep.json";

// Writes the result, the page, and the tables and charts.
void write_sweep_files(const std::filesystem::path& directory, const Comparison& result);

bool sweep_has_result(const std::filesystem::path& directory);

// These read the stored result, and throw InputError if there is none yet.
std::string draw_sweep_page(const std::filesystem::path& directory);
std::vector<Curve> curves_by_run(const std::filesystem::path& directory);
std::vector<Curve> curves_by_setting(const std::filesystem::path& directory);

}  // namespace outflank::report
