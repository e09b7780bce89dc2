#pragma once

// Checks on numbers that come through the C and Python interfaces, where no Settings has seen them.

#include <string_view>

namespace outflank::inline common {

// Returns the number. Throws InputError, with the name, if it is out of range.
int in_range(std::string_view name, int number, int low, int high);

// The same for a number of threads, where 0 is one for each available core.
int thread_count(int threads);

}  // namespace outflank::inline common
