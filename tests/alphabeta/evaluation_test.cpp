#include "alphabeta/baseline/evaluation.h"

#include <gtest/gtest.h>

#include "tests/alphabeta/support.h"

namespace outflank::alphabeta {
namespace {

Features features_of(const Position& position) {
  return with_layout(position.size(), [&]<class Bits>(Bits) {
    const Geometry<Bits>& geometry = Geometry<Bits>::of(position.size());
    const Board<Bits> board = position.board<Bits>();
    return features(board, legal_moves(board, geometry.area), legal_moves(after_pass(board), geometry.area),
                    geometry);
  });
}

TEST(Evaluation, ReadsTheEdges) {
  const Features counts =
      features_of(Position::from_cells("-XXX--"
                                       "-O----"
                                       "--XO-O"
                                       "--OX--"
                                       "X----O"
                                       "XX---O",
                                       kBlack));
  EXPECT_EQ(counts[kCorners], 0);
  EXPECT_EQ(counts[kXSquares], -1);    // b2
  EXPECT_EQ(counts[kCSquares], 1);     // b1
  EXPECT_EQ(counts[kUnbalanced], 1);   // b1 to d1
  EXPECT_EQ(counts[kEdgeGaps], -1);    // f4
  EXPECT_EQ(counts[kStableDiscs], 1);  // a5, a6 and b6, less f5 and f6
}

TEST(Evaluation, IsTheSameUnderEverySymmetry) {
  Random random(3);
  for (int size = 4; size <= 16; size += 2) {
    for (int sixths = 1; sixths <= 5; ++sixths) {
      const Position position = random_position(size, size * size * sixths / 6, random);
      for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
        EXPECT_EQ(features_of(position.transformed(symmetry)), features_of(position)) << position.diagram();
      }
    }
  }
}

template <class Bits>
void expect_stable_discs_to_stay(int size, Random& random) {
  std::array<Bits, 2> stable{};  // by seat: all that were ever called so
  for (Position position(size); !position.is_over();) {
    position.play(random_move(position, random));
    const Board<Bits> board = position.board<Bits>();
    const Stability stability(board, Geometry<Bits>::of(size));
    for (const Seat seat : {kBlack, kWhite}) {
      const Bits discs = seat == position.to_move() ? board.mover : board.opponent;
      stable[seat] |= stability.stable(discs);
      ASSERT_EQ(count(stable[seat] & ~discs), 0) << position.diagram();
      if (position.empties() == 0) {
        EXPECT_EQ(count(stable[seat]), count(discs));
      }
    }
  }
}

TEST(Stability, AStableDiscIsNeverFlippedAndAFullBoardIsAllStable) {
  Random random(4);
  for (int size = 4; size <= 16; size += 2) {
    for (int game = 0; game < (size <= 8 ? 300 : 10); ++game) {
      with_layout(size, [&]<class Bits>(Bits) { expect_stable_discs_to_stay<Bits>(size, random); });
    }
  }
}

}  // namespace
}  // namespace outflank::alphabeta
