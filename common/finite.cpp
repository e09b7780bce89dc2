#include "common/finite.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace outflank::inline common {

// Without a branch, so that it is vectorised: it runs over all the weights in every round of training.
bool all_finite(std::span<const float> numbers) {
  constexpr std::uint32_t kExponent = 0x7f800000;
  std::uint32_t highest = 0;
  for (const float value : numbers)
    highest = std::max(highest, std::bit_cast<std::uint32_t>(value) & kExponent);
  return highest != kExponent;
}

}  // namespace outflank::inline common
