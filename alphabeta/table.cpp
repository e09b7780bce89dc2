#include "alphabeta/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "common/system.h"

namespace outflank::alphabeta {

TranspositionTable::TranspositionTable(std::size_t bytes)
    : mask_(std::bit_floor(std::max(bytes / sizeof(Bucket), std::size_t{1})) - 1),
      buckets_(nullptr, FreePages{(mask_ + 1) * sizeof(Bucket)}) {
  bytes = buckets_.get_deleter().bytes;
  void* const zeros = allocate_zeroed_pages(bytes);
  if (zeros == nullptr) {
    throw std::runtime_error(fmt::format("no memory for a transposition table of {} MB", bytes >> 20));
  }
  buckets_.reset(static_cast<Bucket*>(zeros));
}

void TranspositionTable::FreePages::operator()(Bucket* buckets) const { free_pages(buckets, bytes); }

}  // namespace outflank::alphabeta
