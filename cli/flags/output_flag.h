#pragma once

// Every command opens its output here, so that none destroys what it was not asked to replace.

#include <filesystem>
#include <string>
#include <vector>

#include "common/output.h"

namespace outflank::cli {

// All that a command reads: files, MODELs, and "-" for standard input. Empty ones are passed over.
using Inputs = std::vector<std::filesystem::path>;

// Throws InputError if `output` is one of the inputs, under any name, or one of the files that a run keeps
// for itself, whichever run it is. Other files may be written in a run directory, and so may its report.html.
void check_output(const std::filesystem::path& output, const Inputs& inputs);

// Checks as above, and that the file can be written. Call it before the work.
Output open_output(const std::filesystem::path& output, const Inputs& inputs,
                   Output::Mode mode = Output::Mode::kReplace);

}  // namespace outflank::cli
