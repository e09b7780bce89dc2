#pragma once

#include <array>
#include <cstdint>

#include "alphabeta/search/evaluation.h"
#include "alphabeta/table.h"
#include "common/aligned.h"

namespace outflank::alphabeta {

// The network's latest answers. Iterative deepening, ProbCut and re-searches come back to most nodes several
// times. The cache changes no answer, so it is never cleared. Each thread has its own.
template <class Rules>
class EvaluationCache {
 public:
  using Bits = typename Rules::Bits;
  using State = typename Rules::State;

  explicit EvaluationCache(NetworkEvaluation<Rules> network)
      : network_(std::move(network)), entries_(kEntries) {}

  // The mover's likely final margin.
  int margin(const State& state, const TableKey& key) { return entry(state, key).margin; }

  // Calls visit(bit, loss) for each of `moves`, from the lowest, with what the policy expects it to lose
  // against its favourite.
  template <class Visit>
  void for_each_loss(const State& state, const TableKey& key, const Bits& moves, Visit visit) {
    Entry& cached = entry(state, key);
    std::array<std::uint8_t, kSquares> uncached;
    const bool fits = count(state.legal) <= cached.losses.size();
    std::uint8_t* loss = fits ? cached.losses.data() : uncached.data();
    if (!cached.has_losses) ask_policy(state, key, loss);
    cached.has_losses = fits;
    for (Bits legal = state.legal; legal; ++loss) {
      if (const int bit = pop_first(legal); contains(moves, bit)) visit(bit, *loss * kLossStep);
    }
  }

 private:
  static constexpr int kSquares = kStride<Bits> * kStride<Bits>;
  static constexpr int kLossStep = kDisc / 4;

  // More would be found more often, but would not stay in the processor's cache.
  static constexpr std::size_t kEntries = 1 << 14;

  struct Entry {
    std::uint64_t check : 47;
    std::uint64_t has_losses : 1;
    std::int64_t margin : 16;
    std::array<std::uint8_t, 24> losses;
  };

  Entry& entry(const State& state, const TableKey& key) {
    Entry& cached = entries_[key.bucket % kEntries];
    if (const std::uint64_t check = key.check >> 17; cached.check != check) {
      cached.margin = evaluate(state, key);
      cached.check = check;
      cached.has_losses = 0;
    }
    return cached;
  }

  int evaluate(const State& state, const TableKey& key) {
    latest_ = key.check;
    return network_.margin(state);
  }

  // Losses are rounded up, so that only the favourite has none.
  void ask_policy(const State& state, const TableKey& key, std::uint8_t* steps) {
    if (latest_ != key.check) evaluate(state, key);
    std::array<int, kSquares> losses;
    network_.move_losses(state, losses);
    for (int move = 0; move < count(state.legal); ++move)
      steps[move] = std::min((losses[move] + kLossStep - 1) / kLossStep, 255);
  }

  NetworkEvaluation<Rules> network_;
  std::uint64_t latest_ = 0;  // the position that the network is at
  AlignedVector<Entry> entries_;
};

}  // namespace outflank::alphabeta
