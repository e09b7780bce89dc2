// Finds the embedding rows of one position from those of its parent. Highway includes this file once for each
// target, hence the unusual guard.
#if defined(OUTFLANK_INCREMENTAL_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OUTFLANK_INCREMENTAL_ROWS_INL_H
#undef OUTFLANK_INCREMENTAL_ROWS_INL_H
#else
#define OUTFLANK_INCREMENTAL_ROWS_INL_H
#endif

#include <hwy/highway.h>

#include <bit>

#include "model/pattern/index_weights.h"
#include "rules/planes.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A disc's digit is 1 for the mover and 2 for the opponent, so an index is twice the weights of the occupied
// squares less those of the mover's. Both sums are kept for the latest position with each number of discs,
// and a new position starts from the one with a disc fewer. In a search that is nearly always its parent, and
// only the flipped discs differ; any other position gives the same result, more slowly.
template <class Bits>
class IncrementalRows {
 public:
  IncrementalRows(const PatternSet& set, int row_bytes)
      : weights_(set),
        row_bytes_(row_bytes),
        boards_(set.squares() + 2),
        sums_(boards_.size() * 2 * weights_.disc_lanes),
        first_rows_(weights_.disc_lanes + weights_.move_lanes),
        offsets_(first_rows_.size()) {
    for (int lane = 0; lane < count() * kSymmetries; ++lane)
      first_rows_[lane] = set.patterns()[lane / kSymmetries].first_row;
  }

  // The patterns of discs and of moves.
  [[nodiscard]] int count() const { return weights_.disc_patterns + weights_.move_patterns; }

  // [pattern, view]: where each row starts in the table, in bytes. `replies` are the opponent's moves.
  HWY_INLINE const std::uint32_t* offsets(const Planes<Bits>& position, const Bits& replies) {
    update_discs(position.board);
    read_moves(position.legal, replies);
    return offsets_.data();
  }

 private:
  using Tag = hn::CappedTag<std::uint16_t, IndexWeights::kMoveLaneBlock>;
  static constexpr int kWidth = hn::MaxLanes(Tag());
  static constexpr int kVectors = 6;  // of each sum, which is what the registers hold

  template <bool kAdd>
  HWY_INLINE void change(hn::Vec<Tag> (&sums)[kVectors], Bits squares, int first_lane) const {
    while (squares) {
      const std::uint16_t* const weights =
          &weights_.discs[pop_first(squares) * weights_.disc_lanes + first_lane];
      HWY_UNROLL(6)
      for (int vector = 0; vector < kVectors; ++vector) {
        const auto weight = hn::Load(Tag(), weights + vector * kWidth);
        sums[vector] = kAdd ? hn::Add(sums[vector], weight) : hn::Sub(sums[vector], weight);
      }
    }
  }

  HWY_INLINE void update_discs(const Board<Bits> board) {
    const int lanes = weights_.disc_lanes;
    const Bits occupied = board.mover | board.opponent;
    const int slot = rules::count(occupied) + 1;
    const Board<Bits> parent = boards_[slot - 1];
    const Bits was_occupied = parent.mover | parent.opponent;
    boards_[slot] = board;

    for (int lane = 0; lane < lanes; lane += kVectors * kWidth) {
      std::uint16_t* const kept = &sums_[slot * 2 * lanes + lane];
      const std::uint16_t* const parents = kept - 2 * lanes;
      hn::Vec<Tag> all[kVectors];
      hn::Vec<Tag> movers[kVectors];
      HWY_UNROLL(6)
      for (int vector = 0; vector < kVectors; ++vector) {
        all[vector] = hn::Load(Tag(), parents + vector * kWidth);
        movers[vector] = hn::Sub(all[vector], hn::Load(Tag(), parents + lanes + vector * kWidth));
      }
      change<true>(all, occupied & ~was_occupied, lane);
      change<false>(all, was_occupied & ~occupied, lane);
      change<true>(movers, board.mover & ~parent.opponent, lane);
      change<false>(movers, parent.opponent & ~board.mover, lane);
      HWY_UNROLL(6)
      for (int vector = 0; vector < kVectors; ++vector) {
        hn::Store(all[vector], Tag(), kept + vector * kWidth);
        hn::Store(movers[vector], Tag(), kept + lanes + vector * kWidth);
        store_offsets(hn::Sub(hn::Add(all[vector], all[vector]), movers[vector]), lane + vector * kWidth);
      }
    }
  }

  // Legal moves change too much from ply to ply for an update to pay, so they are looked up a byte at a time.
  HWY_INLINE void read_moves(const Bits& legal, const Bits& replies) {
    using Bytes = std::array<std::uint8_t, sizeof(Bits)>;
    const int lanes = weights_.move_lanes;
    const auto own_bytes = std::bit_cast<Bytes>(legal);
    const auto other_bytes = std::bit_cast<Bytes>(replies);
    for (int lane = 0; lane < lanes; lane += kWidth) {
      auto ones = hn::Zero(Tag());
      auto twos = hn::Zero(Tag());
      const std::uint16_t* weights = &weights_.moves[lane];
      HWY_UNROLL(8)
      for (std::size_t byte = 0; byte < sizeof(Bits); ++byte, weights += 256 * lanes) {
        ones = hn::Add(ones, hn::Load(Tag(), weights + own_bytes[byte] * lanes));
        twos = hn::Add(twos, hn::Load(Tag(), weights + other_bytes[byte] * lanes));
      }
      store_offsets(hn::Add(ones, hn::Add(twos, twos)), weights_.disc_patterns * kSymmetries + lane);
    }
  }

  HWY_INLINE void store_offsets(hn::Vec<Tag> indices, int lane) {
    const hn::Half<Tag> half;
    const hn::Rebind<std::uint32_t, decltype(half)> wide;
    const auto store = [&](auto part, int first) HWY_ATTR {
      const auto rows = hn::Add(hn::PromoteTo(wide, part), hn::LoadU(wide, &first_rows_[first]));
      hn::StoreU(hn::Mul(rows, hn::Set(wide, row_bytes_)), wide, &offsets_[first]);
    };
    store(hn::LowerHalf(half, indices), lane);
    store(hn::UpperHalf(half, indices), lane + kWidth / 2);
  }

  IndexWeights weights_;
  std::size_t row_bytes_;
  std::vector<Board<Bits>> boards_;    // by discs + 1
  AlignedVector<std::uint16_t> sums_;  // [board, occupied squares or the mover's, lane]
  AlignedVector<std::uint32_t> first_rows_;
  AlignedVector<std::uint32_t> offsets_;
};

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
