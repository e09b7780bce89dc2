#pragma once

#include <array>

#include "rules/bits.h"

namespace outflank::alphabeta {

// A node's moves, as bit numbers, handed out cheapest first and then by number. Most nodes are cut off after
// one or two, so each is picked as it is needed instead of sorting them all.
template <class Bits>
class MoveOrder {
 public:
  void add(int bit, int cost) { keys_[size_++] = cost * kBits + bit; }

  [[nodiscard]] bool empty() const { return size_ == 0; }

  int pop() {
    int least = keys_[--size_];
    for (int i = 0; i < size_; ++i) {
      const int key = keys_[i];
      keys_[i] = key < least ? least : key;
      least = key < least ? key : least;
    }
    return least & (kBits - 1);
  }

 private:
  static constexpr int kBits = kStride<Bits> * kStride<Bits>;

  int size_ = 0;
  std::array<int, kBits> keys_;
};

}  // namespace outflank::alphabeta
