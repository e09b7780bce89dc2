#include "common/in_range.h"

#include <fmt/core.h>

#include "common/error.h"
#include "common/system.h"

namespace outflank::inline common {

int in_range(std::string_view name, int number, int low, int high) {
  if (number >= low && number <= high) return number;
  throw InputError(fmt::format("{} must be from {} to {}, not {}", name, low, high, number));
}

int thread_count(int threads) {
  return in_range("threads", threads, 0, 1024) > 0 ? threads : available_cores();
}

}  // namespace outflank::inline common
