#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "rules/bits.h"

namespace outflank::alphabeta {

// A node's moves in the order of the policy, after the table's move. Most nodes are cut off after one or two,
// so each is picked as it is needed instead of sorting them all.
template <class Bits>
class MoveList {
 public:
  static constexpr int kMostMoves = kStride<Bits> * kStride<Bits>;

  struct Entry {
    int bit;
    int loss;  // that the policy expects, against its favourite
  };

  // `losses` are those of the legal moves, from the lowest.
  MoveList(Bits legal, std::span<const int> losses) {
    for (; legal; ++size_) keys_[size_] = losses[size_] * kMostMoves + pop_first(legal);
  }

  void put_first(int bit) {
    for (int i = 0; i < size_; ++i) keys_[i] = keys_[i] % kMostMoves == bit ? bit - kMostMoves : keys_[i];
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }

  Entry pop() {
    int least = keys_[--size_];
    for (int i = 0; i < size_; ++i) {
      const int key = keys_[i];
      keys_[i] = std::max(key, least);
      least = std::min(key, least);
    }
    return {least & (kMostMoves - 1), std::max(least, 0) / kMostMoves};
  }

 private:
  int size_ = 0;
  std::array<int, kMostMoves> keys_;
};

}  // namespace outflank::alphabeta
