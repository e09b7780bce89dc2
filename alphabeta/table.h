#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>

#include "rules/reversi_board.h"

namespace outflank::alphabeta {

// Two independent hashes of a board. One picks its bucket and the other is stored, so a look-up takes one
// board for another with a chance of about 2^-62, however large the table.
struct TableKey {
  std::uint64_t bucket;
  std::uint64_t check;
};

namespace detail {

inline std::uint64_t folded_product(std::uint64_t a, std::uint64_t b) {
  const __uint128_t product = static_cast<__uint128_t>(a) * b;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

inline std::uint64_t scramble(Bits64 bits, std::uint64_t seed) {
  return folded_product(bits ^ seed, 0x9e3779b97f4a7c15);
}
inline std::uint64_t scramble(const Bits256& bits, std::uint64_t seed) {
  for (const Bits64 word : bits.words) seed = scramble(scramble(word, seed), 0x94d049bb133111eb);
  return seed;
}

}  // namespace detail

template <class Bits>
TableKey table_key(const Board<Bits>& board, int size) {
  const std::uint64_t own = detail::scramble(board.mover, 0xbf58476d1ce4e5b9 * size);
  const std::uint64_t other = detail::scramble(board.opponent, 0x94d049bb133111eb);
  return {detail::folded_product(own, other), own + std::rotl(other, 29)};
}

template <class Bits>
TableKey table_key(const ReversiBoard<Bits>& board, int size) {
  return table_key(static_cast<const Board<Bits>&>(board),
                   size + 32 * (board.mover_supply + 256 * board.opponent_supply));
}

// What a search proved about a board, for the side to move.
struct TableEntry {
  std::int16_t lower;
  std::int16_t upper;
  std::uint8_t bit;    // the move to try first
  std::uint8_t depth;  // in discs still to be placed; never 0
  std::uint16_t age;   // set by the table
};

// A transposition table that threads share without locks. An entry is stored beside its key xor itself, so
// one that two threads wrote at once matches no key. Entries never go stale, and so it is never cleared.
class TranspositionTable {
 public:
  // Memory is taken from the system as it is first used.
  explicit TranspositionTable(std::size_t bytes);

  // Makes everything stored so far the first to be replaced.
  void grow_older() { ++age_; }

  void prefetch(const TableKey& key) const { __builtin_prefetch(&bucket(key)); }

  [[nodiscard]] std::optional<TableEntry> find(const TableKey& key) const {
    for (const Slot& slot : bucket(key)) {
      const std::uint64_t data = slot.data.load(std::memory_order_relaxed);
      if ((slot.lock.load(std::memory_order_relaxed) ^ data) == key.check)
        return std::bit_cast<TableEntry>(data);
    }
    return std::nullopt;
  }

  // Replaces the board's entry if it has one, or else the one that would cost least to find again.
  void store(const TableKey& key, TableEntry entry) {
    Slot* victim = bucket(key).data();
    int least = 1 << 16;
    for (Slot& slot : bucket(key)) {
      const std::uint64_t data = slot.data.load(std::memory_order_relaxed);
      if ((slot.lock.load(std::memory_order_relaxed) ^ data) == key.check) {
        victim = &slot;
        break;
      }
      const auto old = std::bit_cast<TableEntry>(data);
      const int worth = old.depth + (old.age == age_ ? 256 : 0);
      victim = worth < least ? &slot : victim;
      least = worth < least ? worth : least;
    }
    entry.age = age_;
    const auto data = std::bit_cast<std::uint64_t>(entry);
    victim->lock.store(key.check ^ data, std::memory_order_relaxed);
    victim->data.store(data, std::memory_order_relaxed);
  }

 private:
  struct Slot {
    std::atomic<std::uint64_t> lock;
    std::atomic<std::uint64_t> data;
  };
  using Bucket = std::array<Slot, 4>;  // one cache line

  struct Unmap {
    std::size_t bytes;
    void operator()(Bucket* buckets) const;
  };

  [[nodiscard]] Bucket& bucket(const TableKey& key) const { return buckets_.get()[key.bucket & mask_]; }

  std::size_t mask_;
  std::unique_ptr<Bucket, Unmap> buckets_;
  std::uint16_t age_ = 1;
};

}  // namespace outflank::alphabeta
