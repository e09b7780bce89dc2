#pragma once

#include "alphabeta/geometry.h"

namespace outflank::alphabeta {

// Finds discs that can never be flipped. It misses some, but is never wrong.
//
// A disc is safe along a line if the line is full or ends at the disc, or if its neighbour on the line is a
// stable disc of its own colour. It is stable if it is safe along all four.
template <class Bits>
class Stability {
 public:
  Stability(const Board<Bits>& board, const Geometry<Bits>& geometry) {
    const Bits empty = geometry.empty(board);
    const Bits discs = board.mover | board.opponent;
    const Bits inner = discs & rules::detail::kInnerColumns<Bits>;
    row_ = geometry.end_columns | on_full_lines<1>(empty, inner);
    column_ = geometry.end_rows | on_full_lines<kDown>(empty, discs);
    rising_ = geometry.edges | on_full_lines<kDown - 1>(empty, inner);
    falling_ = geometry.edges | on_full_lines<kDown + 1>(empty, inner);
  }

  // `discs` are all of one colour.
  [[nodiscard]] Bits stable(const Bits& discs) const {
    Bits found = discs & row_ & column_ & rising_ & falling_;
    for (Bits before{}; found != before;) {
      before = found;
      found = discs & (row_ | beside<1>(found)) & (column_ | beside<kDown>(found)) &
              (rising_ | beside<kDown - 1>(found)) & (falling_ | beside<kDown + 1>(found));
    }
    return found;
  }

 private:
  static constexpr int kDown = kStride<Bits>;

  template <int kStep>
  static Bits on_full_lines(const Bits& empty, const Bits& discs) {
    return ~(rules::detail::runs<kStep>(empty, discs) | rules::detail::runs<-kStep>(empty, discs));
  }

  // A step that wraps round the layout lands on an edge, where the line ends anyway.
  template <int kStep>
  static Bits beside(const Bits& bits) {
    return (bits << kStep) | (bits >> kStep);
  }

  // Where a disc is safe along each line without help.
  Bits row_, column_, rising_, falling_;
};

}  // namespace outflank::alphabeta
