#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "alphabeta/score.h"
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

inline constexpr int kNoBit = -1;

// What a search found out about a board, for the side to move.
struct TableEntry {
  std::int16_t lower = -kInfinity;
  std::int16_t upper = kInfinity;
  std::int16_t bit = kNoBit;  // the move that reached `lower`
  std::uint8_t depth = 0;     // in discs still to be placed
  std::uint8_t generation = 0;

  // The value or bound that makes a search in this window needless, if there is one.
  [[nodiscard]] std::optional<int> cut_off(int alpha, int beta) const {
    if (lower >= beta || lower == upper) return lower;
    if (upper <= alpha) return upper;
    return std::nullopt;
  }
};

// A transposition table that threads share without locks. An entry is stored beside its key xor itself, so
// one that two threads wrote at once matches no key. Entries never go stale, and so it is never cleared.
class TranspositionTable {
 public:
  // Memory is taken from the system as it is first used.
  explicit TranspositionTable(std::size_t bytes);

  // Makes everything stored so far the first to be replaced.
  void new_generation() { ++generation_; }

  void prefetch(const TableKey& key) const { __builtin_prefetch(&bucket(key)); }

  [[nodiscard, gnu::always_inline]] std::optional<TableEntry> find(const TableKey& key) const {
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
      const int worth = old.depth + (old.generation == generation_ ? 256 : 0);
      victim = worth < least ? &slot : victim;
      least = worth < least ? worth : least;
    }
    entry.generation = generation_;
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

  struct FreePages {
    std::size_t bytes;
    void operator()(Bucket* buckets) const;
  };

  [[nodiscard]] Bucket& bucket(const TableKey& key) const { return buckets_.get()[key.bucket & mask_]; }

  std::size_t mask_;
  std::unique_ptr<Bucket, FreePages> buckets_;
  std::uint8_t generation_ = 1;
};

// One thread's table for the last dozen moves. What it holds is cheaper to find again than to fetch from main
// memory, so it is small enough to stay in the processor's cache, and a new entry always replaces the old.
class EndgameTable {
 public:
  void prefetch(const TableKey& key) const { __builtin_prefetch(&slots_[key.bucket % kSlots]); }

  [[nodiscard]] std::optional<TableEntry> find(const TableKey& key) const {
    const Slot& slot = slots_[key.bucket % kSlots];
    return slot.check == key.check ? std::optional(slot.entry) : std::nullopt;
  }

  void store(const TableKey& key, TableEntry entry) { slots_[key.bucket % kSlots] = {key.check, entry}; }
  void clear() { slots_.assign(kSlots, {}); }

 private:
  static constexpr std::size_t kSlots = 1 << 14;

  struct Slot {
    std::uint64_t check = 0;
    TableEntry entry;
  };

  std::vector<Slot> slots_{kSlots};
};

}  // namespace outflank::alphabeta
