#include <gtest/gtest.h>

#include "alphabeta/baseline/baseline.h"
#include "alphabeta/solver/solver.h"
#include "common/error.h"
#include "records/transcript.h"
#include "tests/alphabeta/support.h"

namespace outflank::alphabeta {
namespace {

Position random_position_of(const Game& game, int empties, Random& random) {
  Position position(game);
  while (position.empties() > empties && !position.is_over()) position.play(random_move(position, random));
  return position;
}

TEST(ReversiSolver, TheParallelStartOf4x4IsSixToNineWithoutTheLimit) {
  const Game game = Game::reversi(4, false);
  const records::Record best_play =
      records::parse_transcript("b3 b2 c3 c2 a1 a4 b4 c4 d1 a3 d4 c1 b1 pass d3 d2", game);
  Solver solver;
  Position position(game);
  for (const Move move : best_play.moves) {
    position.play(move);
    if (position.empties() > 12) continue;
    EXPECT_EQ(solver.score(position), position.to_move() == kBlack ? -4 : 4);  // with the empty square
  }
  EXPECT_TRUE(position.is_over());
  EXPECT_EQ(position.discs(kBlack), 6);
  EXPECT_EQ(position.discs(kWhite), 9);
}

TEST(ReversiSolver, AgreesWithPlainAlphaBetaWhereTheSupplyMatters) {
  Random random(1);
  Solver solver;
  int changed = 0;
  for (const int size : {4, 6, 8, 10}) {
    for (int game = 0; game < 12; ++game) {
      const Position position = random_position_of(Game::reversi(size), 8, random);
      const int score = plain_score(position);
      EXPECT_EQ(solver.solve(position).score, score);
      EXPECT_EQ(Baseline({.depth = 4}).choose(position).score, score);
      changed += solver.score(Position::from_cells(position.cells(), position.to_move())) != score ? 1 : 0;
    }
  }
  EXPECT_GT(changed, 5);
  for (const bool limited : {false, true}) {
    const Position empty(Game::reversi(4, limited));
    EXPECT_EQ(solver.solve(empty).score, plain_score(empty));
  }
}

TEST(Paranoid, PlaysTheEndOfAGameForTwoPerfectly) {
  Random random(2);
  for (int game = 0; game < 20; ++game) {
    const Position position = random_position_of(Game::royal(2, game % 2 == 0 ? 5 : 9), 4, random);
    const BaselineChoice choice = Baseline({.depth = 2}).choose(position);
    EXPECT_TRUE(choice.exact);
    EXPECT_EQ(choice.score, plain_score(position));
    if (position.is_over()) continue;
    EXPECT_EQ(choice.score, -plain_score(position.after(choice.move)));
  }
  EXPECT_THROW(Solver().score(Position(Game::royal(2))), InputError);
}

TEST(Paranoid, KeepsToAClock) {
  const Position start(Game::royal(6));
  const BaselineChoice choice = Baseline({.seconds = 0.02}).choose(start);
  EXPECT_TRUE(start.is_legal(choice.move));
  EXPECT_LT(choice.depth, start.empties());
}

}  // namespace
}  // namespace outflank::alphabeta
