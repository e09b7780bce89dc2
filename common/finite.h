#pragma once

#include <span>

namespace outflank::inline common {

// False if there is an infinity or a NaN.
bool all_finite(std::span<const float> numbers);

}  // namespace outflank::inline common
