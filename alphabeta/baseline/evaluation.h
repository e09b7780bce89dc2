#pragma once

// The baseline's estimate of a position, which the solver also uses to order moves. Results are quoted
// against the baseline, so nothing here may change its value. It is all integers, the same on every machine.

#include <algorithm>
#include <array>

#include "alphabeta/score.h"
#include "alphabeta/stability.h"

namespace outflank::alphabeta {

// Each is the mover's count less the opponent's, unless it says whose it is.
enum Feature {
  kToMove,            // always 1
  kLastMove,          // 1 if the empty squares are odd in number
  kMobility,          // legal moves, with diminishing returns
  kSafeMobility,      // the same, without those next to an empty corner
  kOwnCornerMoves,    // corners that the mover can take
  kOtherCornerMoves,  // corners that the opponent threatens to take
  kLiberties,         // empty squares next to a side's discs
  kFrontier,          // discs next to an empty square
  kCorners,
  kXSquares,    // discs diagonally next to an empty corner
  kCSquares,    // discs on an edge next to an empty corner
  kUnbalanced,  // edge runs that lead from an empty corner to another empty square, not a corner
  kEdgeGaps,    // empty edge squares between two discs of a side
  kEdgeDiscs,
  kRingDiscs,  // one square in from the edges
  kStableDiscs,
  kDiscs,
  kFeatures
};
using Features = std::array<int, kFeatures>;

// For a board that is empty, a third full, two thirds full and full; between those they are interpolated.
// They are a least-squares fit, rounded, to the margins of this player's own 8x8 games. Features overlap, so
// a weight means little alone: a move next to an empty corner counts for kMobility but not kSafeMobility.
inline constexpr std::array<Features, 4> kWeights = {{
    {0, 0, 0, 8, 300, -120, -10, 5, 850, -720, -230, -40, -110, 70, -40, 40, 0},
    {-170, 170, -10, 28, 340, -125, -22, -32, 800, -520, -120, -30, -65, 65, -22, 38, -2},
    {-140, 110, 20, 12, 330, -180, -7, -27, 320, -160, -5, -60, -80, 8, -9, 27, 0},
    {-120, 170, 24, 0, 90, -40, 52, -28, -15, 60, 0, -5, -15, -10, 6, 33, 4},
}};

namespace detail {

// Eight times the square root of a number of moves: the first few matter most.
inline constexpr auto kDiminished = [] {
  std::array<std::uint8_t, kMaxSize * kMaxSize> roots{};
  for (int moves = 0, root = 0; moves < roots.size(); ++moves) {
    while ((root + 1) * (root + 1) <= 64 * moves) ++root;
    roots[moves] = root;
  }
  return roots;
}();

// The edge squares next to those of `bits`, along the edge.
template <class Bits>
Bits along_edges(const Bits& bits, const Geometry<Bits>& geometry) {
  constexpr int kDown = kStride<Bits>;
  const Bits rows = bits & geometry.end_rows;
  return (((rows << 1) | (rows >> 1)) & geometry.end_rows) |
         (((bits << kDown) | (bits >> kDown)) & geometry.end_columns);
}

template <class Bits>
int unbalanced_runs(const Bits& discs, const Bits& empty, const Geometry<Bits>& geometry) {
  Bits reached = empty & geometry.corners;
  Bits ends{};
  for (Bits front = along_edges(reached, geometry) & discs; front; front &= discs) {
    reached |= front;
    front = along_edges(front, geometry) & ~reached;
    ends |= front & empty;
  }
  return count(ends);
}

template <class Bits>
int edge_gaps(const Bits& discs, const Bits& empty, const Geometry<Bits>& geometry) {
  constexpr int kDown = kStride<Bits>;
  return count(empty & ~geometry.corners &
               (((discs << 1) & (discs >> 1) & geometry.end_rows) |
                ((discs << kDown) & (discs >> kDown) & geometry.end_columns)));
}

}  // namespace detail

// `moves` are the mover's legal moves, and `threats` those that the opponent would have in its place.
template <class Bits>
Features features(const Board<Bits>& board, const Bits& moves, const Bits& threats,
                  const Geometry<Bits>& geometry) {
  const Bits& own = board.mover;
  const Bits& other = board.opponent;
  const auto lead = [&](const Bits& squares) { return count(own & squares) - count(other & squares); };
  const auto mobility = [&](const Bits& squares) {
    return detail::kDiminished[count(moves & squares)] - detail::kDiminished[count(threats & squares)];
  };
  const Bits empty = geometry.empty(board);
  const Bits risky = spread(empty & geometry.corners) & ~geometry.corners;

  Features counts{};
  counts[kToMove] = 1;
  counts[kLastMove] = count(empty) % 2;
  counts[kMobility] = mobility(empty);
  counts[kSafeMobility] = mobility(~risky);
  counts[kOwnCornerMoves] = count(moves & geometry.corners);
  counts[kOtherCornerMoves] = count(threats & geometry.corners);
  counts[kLiberties] = count(spread(own) & empty) - count(spread(other) & empty);
  counts[kFrontier] = lead(spread(empty));
  counts[kCorners] = lead(geometry.corners);
  counts[kXSquares] = lead(risky & ~geometry.edges);
  counts[kCSquares] = lead(risky & geometry.edges);
  counts[kUnbalanced] =
      detail::unbalanced_runs(own, empty, geometry) - detail::unbalanced_runs(other, empty, geometry);
  counts[kEdgeGaps] = detail::edge_gaps(own, empty, geometry) - detail::edge_gaps(other, empty, geometry);
  counts[kEdgeDiscs] = lead(geometry.edges);
  counts[kRingDiscs] = lead(geometry.ring);
  if (geometry.corners & ~empty) {
    const Stability stability(board, geometry);
    counts[kStableDiscs] = count(stability.stable(own)) - count(stability.stable(other));
  }
  counts[kDiscs] = count(own) - count(other);
  return counts;
}

// The mover's likely final margin, in a game that is not over.
template <class Bits>
int evaluate(const Board<Bits>& board, const Bits& moves, const Bits& threats,
             const Geometry<Bits>& geometry) {
  constexpr int kSteps = 32;  // from one row of weights to the next
  const Features counts = features(board, moves, threats, geometry);
  const int stage = 3 * kSteps * count(board.mover | board.opponent) / geometry.squares;
  int earlier = 0;
  int later = 0;
  for (int feature = 0; feature < kFeatures; ++feature) {
    earlier += counts[feature] * kWeights[stage / kSteps][feature];
    later += counts[feature] * kWeights[stage / kSteps + 1][feature];
  }
  const int estimate = earlier + (later - earlier) * (stage % kSteps) / kSteps;
  return std::clamp(estimate, -kDisc * kMaxSize * kMaxSize, kDisc * kMaxSize * kMaxSize);
}

}  // namespace outflank::alphabeta
