#pragma once

// The orders in which a node's moves are handed out. Each has empty() and pop().

#include <algorithm>
#include <array>
#include <bit>

#include "rules/bits.h"

namespace outflank::alphabeta {

struct OrderedMove {
  int bit = 0;  // at a root, its place in the list of moves
  int cost = 0;
};

// Cheapest first, and then by bit. Most nodes are cut off after a move or two, so each is picked as it is
// needed instead of sorting them all.
template <class Bits>
class MoveOrder {
 public:
  void add(int bit, int cost) { keys_[size_++] = cost * kBits + bit; }

  [[nodiscard]] bool empty() const { return size_ == 0; }

  OrderedMove pop() {
    int least = keys_[--size_];
    for (int i = 0; i < size_; ++i) {
      const int key = keys_[i];
      keys_[i] = std::max(key, least);
      least = std::min(key, least);
    }
    return {least & (kBits - 1), least >> std::countr_zero(unsigned{kBits})};
  }

 private:
  static constexpr int kBits = kStride<Bits> * kStride<Bits>;

  int size_ = 0;
  std::array<int, kBits> keys_;
};

// The moves on the squares of `first`, then those of `second`, and then the rest.
template <class Bits>
struct GroupedMoves {
  Bits moves;
  Bits first{};
  Bits second{};

  [[nodiscard]] bool empty() const { return !moves; }

  OrderedMove pop() {
    Bits group = (moves & second) ? moves & second : moves;
    group = (moves & first) ? moves & first : group;
    const int bit = pop_first(group);
    moves ^= single<Bits>(bit);
    return {bit};
  }
};

// The places of a root's list, from the front.
struct ListedMoves {
  int size = 0;
  int next = 0;

  [[nodiscard]] bool empty() const { return next == size; }
  OrderedMove pop() { return {.bit = next, .cost = next++}; }
};

}  // namespace outflank::alphabeta
