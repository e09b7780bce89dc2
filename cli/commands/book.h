#pragma once

// The actions of `outflank book` that have a file of their own.

#include <memory>

#include "cli/command.h"

namespace outflank::cli {

inline constexpr const char* kBookHelp = "A .book file, Edax's .dat, or pretrained";

std::unique_ptr<Command> book_build_action();
std::unique_ptr<Command> book_openings_action();

}  // namespace outflank::cli
