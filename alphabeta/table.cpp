#include "alphabeta/table.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <stdexcept>

namespace outflank::alphabeta {

TranspositionTable::TranspositionTable(std::size_t bytes)
    : mask_(std::bit_floor(std::max(bytes / sizeof(Bucket), std::size_t{1})) - 1),
      buckets_(nullptr, Unmap{(mask_ + 1) * sizeof(Bucket)}) {
  bytes = buckets_.get_deleter().bytes;
  void* const zeros = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (zeros == MAP_FAILED) {
    throw std::runtime_error(fmt::format("no memory for a transposition table of {} MB", bytes >> 20));
  }
#ifdef MADV_HUGEPAGE
  madvise(zeros, bytes, MADV_HUGEPAGE);  // or nearly every look-up would miss the TLB
#endif
  buckets_.reset(static_cast<Bucket*>(zeros));
}

void TranspositionTable::Unmap::operator()(Bucket* buckets) const { munmap(buckets, bytes); }

}  // namespace outflank::alphabeta
