#pragma once

#include <array>
#include <utility>

#include "rules/board.h"

namespace outflank {

// The boards one move on from a node, handed out cheapest first. Most nodes are cut off after one or two, so
// each is picked as it is needed instead of sorting them all.
template <class Bits>
class Children {
 public:
  struct Child {
    Board<Bits> board;
    int bit;
  };

  Children() {}  // NOLINT(modernize-use-equals-default): leaves the arrays unset

  [[nodiscard]] int size() const { return size_; }

  // Equal costs keep the order in which they were added.
  void add(const Board<Bits>& board, int bit, int cost) {
    slots_[size_].child = {board, bit};
    keys_[size_] = cost * kCapacity + size_;
    ++size_;
  }

  // The child of this rank. Ask for ranks 0, 1, 2... in turn.
  const Child& pick(int rank) {
    int least = keys_[rank];
    for (int i = rank + 1; i < size_; ++i) {
      const int key = keys_[i];
      keys_[i] = key < least ? least : key;
      least = key < least ? key : least;
    }
    keys_[rank] = least;
    return picked(rank);
  }

  // One that pick() has already given.
  [[nodiscard]] const Child& picked(int rank) const { return slots_[keys_[rank] & (kCapacity - 1)].child; }

 private:
  static constexpr int kCapacity = kStride<Bits> * kStride<Bits>;

  // Clearing every board at every node would cost more than the node.
  union Slot {
    Slot() {}  // NOLINT(modernize-use-equals-default)
    Child child;
  };

  int size_ = 0;
  std::array<int, kCapacity> keys_;
  std::array<Slot, kCapacity> slots_;
};

}  // namespace outflank
