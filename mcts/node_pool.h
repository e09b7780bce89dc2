#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace outflank::mcts {

// An arena (bump) allocator for one tree's nodes. clear() keeps the blocks, so a search allocates only while
// its tree is the largest yet. Aligned so that threads' pools share no cache line.
class alignas(64) NodePool {
 public:
  // Uninitialised memory, aligned for pointers if every size asked for is.
  std::byte* take(std::size_t bytes) {
    if (bytes > left_) open_block();
    std::byte* const memory = next_;
    next_ += bytes;
    left_ -= bytes;
    taken_ += bytes;
    return memory;
  }

  void clear() {
    blocks_used_ = 0;
    left_ = 0;
    taken_ = 0;
  }

  // Handed out since the last clear().
  [[nodiscard]] std::size_t bytes() const { return taken_; }

 private:
  static constexpr std::size_t kFirstBlock = 16 << 10;  // holds the largest node of any game
  static constexpr std::size_t kSlack = 64;             // a vector load may reach past the last node

  void open_block() {
    left_ = kFirstBlock << std::min<std::size_t>(blocks_used_, 7);
    if (blocks_used_ == blocks_.size())
      blocks_.push_back(std::make_unique_for_overwrite<std::byte[]>(left_ + kSlack));
    next_ = blocks_[blocks_used_++].get();
  }

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::size_t blocks_used_ = 0;
  std::byte* next_ = nullptr;
  std::size_t left_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace outflank::mcts
