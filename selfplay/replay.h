#pragma once

#include <cstdint>
#include <deque>
#include <memory>

#include "common/random.h"
#include "common/tensor_file.h"
#include "common/thread_pool.h"
#include "model/example.h"
#include "selfplay/options.h"

namespace outflank::selfplay {

// The replay buffer: a sliding window over the newest examples of a run, which grows as the run does, as
// KataGo's does (Wu, 2019). They are numbered from the run's first, and the window holds begin() to
// end().
class ReplayWindow {
 public:
  ReplayWindow(const Game& game, const ReplayOptions& options);

  [[nodiscard]] std::int64_t begin() const { return begin_; }
  [[nodiscard]] std::int64_t end() const { return end_; }
  [[nodiscard]] std::int64_t size() const { return end_ - begin_; }

  // Appends, and drops the oldest examples that the options have no room for.
  // A pool, if given, shares the copying.
  void add(const model::Examples& examples, ThreadPool* pool = nullptr);

  // Replaces `examples` with `count` drawn at random, each under a random symmetry if the options say so. The
  // window must not be empty. Threads may call this at once.
  void sample(int count, Random random, model::Examples& examples) const;

  // The same, but after those that `examples` already holds.
  void sample_more(int count, Random random, model::Examples& examples) const;

  // The examples from number `first` to `last`, a row of bytes each.
  [[nodiscard]] Tensor rows(std::int64_t first, std::int64_t last) const;

  // To restore a window: restart() at its old begin(), and then give it its rows in order, each lot with the
  // number of its first. Throws InputError if they leave a gap or are not this game's examples.
  void restart(std::int64_t begin);
  void restore(Tensor stored, std::int64_t first);

 private:
  // Examples lie in blocks, so that the window grows and moves on without copying. A new block is left
  // untouched, so that the threads that fill it also share its page faults.
  static constexpr std::int64_t kBlockRows = 1 << 17;
  struct FreeBlock {
    std::size_t bytes;
    void operator()(std::byte* block) const { AlignedAllocator<std::byte>().deallocate(block, bytes); }
  };

  [[nodiscard]] std::byte* address(std::int64_t number) const;
  void append(std::span<const std::byte> bytes, ThreadPool* pool = nullptr);

  Game game_;
  std::int64_t row_bytes_;
  ReplayOptions options_;
  std::deque<std::unique_ptr<std::byte, FreeBlock>> blocks_;  // the first holds number begin_
  std::int64_t begin_ = 0;
  std::int64_t end_ = 0;
};

}  // namespace outflank::selfplay
