#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>

#include "alphabeta/table.h"

namespace outflank::alphabeta {

// The positions that some thread is searching, for Weill's ABDADA: all threads search the same tree, and each
// leaves for last the moves that another is in. It is only a hint, so collisions do no harm.
class BusyPositions {
 public:
  // Marks a position, and returns whether it was marked already.
  bool enter(const TableKey& key) {
    const auto mark = static_cast<std::uint32_t>(key.check);
    return slot(key).exchange(mark, std::memory_order_relaxed) == mark;
  }
  void leave(const TableKey& key) { slot(key).store(0, std::memory_order_relaxed); }

 private:
  std::atomic<std::uint32_t>& slot(const TableKey& key) { return marks_[key.bucket % marks_.size()]; }

  std::array<std::atomic<std::uint32_t>, 4096> marks_{};
};

// What the threads of one search have in common.
struct SharedSearch {
  explicit SharedSearch(std::size_t table_bytes) : table(table_bytes) {}

  TranspositionTable table;
  bool parallel = false;
  std::function<void()> poll;      // thread 0 calls this at least every millisecond or so
  std::atomic<bool> stop = false;  // a thread has the answer, or it is no longer wanted
  alignas(64) std::atomic<std::uint64_t> nodes = 0;
  alignas(64) BusyPositions busy;
};

}  // namespace outflank::alphabeta
