#include <algorithm>

#include "model/pattern/patterns.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/pattern/pattern_reader.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "rules/vector_board-inl.h"

HWY_BEFORE_NAMESPACE();
namespace outflank::model::HWY_NAMESPACE {

using rules::HWY_NAMESPACE::fast_legal_moves;
namespace hn = hwy::HWY_NAMESPACE;

using Lanes = PatternReader::Lanes;

// Puts one position's sets of squares and its counts in a lane.
template <class Bits>
HWY_INLINE void load_lane(const PatternSet& set, const Bits& area, const Batch& batch, int row, int lane,
                          Lanes* quarters, Lanes* cells) {
  const Planes<Bits> planes = batch.planes<Bits>(row);
  const Bits replies = fast_legal_moves(after_pass(planes.board), area);
  const std::array<Bits, 4> sets = {planes.board.mover, planes.board.opponent, planes.legal, replies};
  const auto parts = std::bit_cast<std::array<std::uint16_t, 16 * kWords<Bits>>>(sets);
  for (std::size_t part = 0; part < parts.size(); ++part) quarters[part][lane] = parts[part];
  cells[set.count_cell(0)][lane] = count(planes.board.mover | planes.board.opponent);
  cells[set.count_cell(1)][lane] = std::min(count(planes.legal), PatternSet::kMostMobility);
  cells[set.count_cell(2)][lane] = std::min(count(replies), PatternSet::kMostMobility);
  if (set.sees_supply()) {
    constexpr int kMost = PatternSet::kMostSupplyLead;
    const auto supplies = batch.planes<Bits, ReversiPlanes<Bits>>(row).supplies;
    cells[set.count_cell(3)][lane] = std::clamp(supplies[0] - supplies[1], -kMost, kMost) + kMost;
  }
}

void load_lanes(const PatternSet& set, const Bits256& area, const Batch& batch, int first_row, int lanes,
                Lanes* quarters, Lanes* cells) {
  for (int lane = 0; lane < lanes; ++lane) {
    if (set.size() <= 8) {
      load_lane(set, narrowed<Bits64>(area), batch, first_row + lane, lane, quarters, cells);
    } else {
      load_lane(set, area, batch, first_row + lane, lane, quarters, cells);
    }
  }
}

void read_indices(const PatternSet& set, const Lanes* quarters, Lanes* cells, Lanes* indices) {
  const hn::CappedTag<std::uint16_t, PatternReader::kLanes> d;
  const int size = set.size();
  const int per_plane = 4 * words_for(size);
  const int count = set.count();
  for (std::size_t lane = 0; lane < PatternReader::kLanes; lane += hn::Lanes(d)) {
    for (int row = 0; row < size; ++row) {
      const int first_bit = row * stride_for(size);
      const auto row_of = [&](int plane) HWY_ATTR {
        return hn::ShiftRightSame(hn::LoadU(d, &quarters[plane * per_plane + first_bit / 16][lane]),
                                  first_bit % 16);
      };
      for (int kind = 0; kind < 2; ++kind) {  // disc cells, then move cells
        auto ones = row_of(2 * kind);
        auto twos = row_of(2 * kind + 1);
        Lanes* const out = cells + kind * size * size + row * size;
        for (int column = 0; column < size; ++column) {
          const auto one = hn::Set(d, 1);
          hn::StoreU(hn::Or(hn::And(ones, one), hn::ShiftLeft<1>(hn::And(twos, one))), d, &out[column][lane]);
          ones = hn::ShiftRight<1>(ones);
          twos = hn::ShiftRight<1>(twos);
        }
      }
    }

    for (int number = 0; number < count; ++number) {
      const PatternSet::Pattern& pattern = set.patterns()[number];
      const auto radix = hn::Set(d, pattern.radix);
      hn::Vec<decltype(d)> index[kSymmetries];
      for (auto& sum : index) sum = hn::Zero(d);
      for (const auto& digit : pattern.digits) {
        for (int view = 0; view < kSymmetries; ++view) {
          index[view] = hn::Add(hn::Mul(index[view], radix), hn::LoadU(d, &cells[digit[view]][lane]));
        }
      }
      for (int view = 0; view < kSymmetries; ++view)
        hn::StoreU(index[view], d, &indices[view * count + number][lane]);
    }
  }
}

}  // namespace outflank::model::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::model {

HWY_EXPORT(load_lanes);
HWY_EXPORT(read_indices);

PatternReader::PatternReader(const Game& game)
    : set_(game),
      area_(with_layout(game.size, [&]<class Bits>(Bits) { return widened(board_area<Bits>(game.size)); })),
      quarters_(4 * 4 * words_for(game.size)),
      cells_(set_.cells()),
      indices_(kSymmetries * set_.count()) {}

int PatternReader::read(const Batch& batch, int first_row) {
  const int lanes = std::min(kLanes, batch.size() - first_row);
  HWY_DYNAMIC_DISPATCH(load_lanes)(set_, area_, batch, first_row, lanes, quarters_.data(), cells_.data());
  HWY_DYNAMIC_DISPATCH(read_indices)(set_, quarters_.data(), cells_.data(), indices_.data());
  return lanes;
}

void PatternReader::read_rows(const Batch& batch, std::span<std::int32_t> rows) {
  std::int32_t* out = rows.data();
  for (int first = 0; first < batch.size(); first += kLanes) {
    const int lanes = read(batch, first);
    for (int lane = 0; lane < lanes; ++lane) {
      const Lanes* index = indices_.data();
      for (int view = 0; view < kSymmetries; ++view) {
        for (const PatternSet::Pattern& pattern : set_.patterns())
          *out++ = pattern.first_row + (*index++)[lane];
      }
    }
  }
}

}  // namespace outflank::model
#endif
