#include "alphabeta/solver/solver.h"

#include <gtest/gtest.h>

#include <csignal>

#include "records/reader.h"
#include "tests/alphabeta/support.h"
#include "tests/support/files.h"

namespace outflank::alphabeta {
namespace {

Position after_moves(int size, const std::vector<std::string>& names) {
  Position position(size);
  for (const std::string& name : names) position.play(parse_move(name, size).value());
  return position;
}

TEST(Solver, WhiteWins4x4ByTen) { EXPECT_EQ(Solver().solve(Position(4)).score, -10); }

TEST(Solver, FeinsteinsLineKeepsItsScoreFromTheTenthPly) {
  Position position = after_moves(6, {"c2", "b4", "c5", "d2", "e4", "e3", "d1", "c1", "b1"});
  Solver solver;
  for (const char* name : {"d5", "d6", "f4", "b3", "b2", "f3", "f2", "e2", "b6", "a4",   "c6", "a6",
                           "a2", "b5", "a5", "e6", "e5", "a3", "a1", "f5", "f6", "pass", "e1", "f1"}) {
    position.play(parse_move(name, 6).value());
    EXPECT_EQ(solver.score(position), position.to_move() == kBlack ? -4 : 4) << "after " << name;
  }
}

TEST(Solver, GivesThePublishedScoresAndMovesOfFfo1To19) {
  SKIP_WITHOUT_TEST_DATA();
  const std::vector<records::Record> problems =
      records::read_records(testing::test_data() / "ffo/fforum-1-19.obf");
  ASSERT_EQ(problems.size(), 19);
  Solver solver;
  for (const records::Record& problem : problems) {
    const Solution solution = solver.solve(problem.start);
    EXPECT_EQ(solution.score, problem.scores.front().score);
    EXPECT_EQ(std::ranges::count(problem.scores, records::ScoredMove{solution.move, solution.score}), 1);
  }
}

// One solver and one small table serve every size, so entries are replaced and sizes could be confused.
TEST(Solver, AgreesWithPlainAlphaBetaOnEverySize) {
  Solver solver({.table_megabytes = 0});
  Random random(1);
  for (int size = 4; size <= 16; size += 2) {
    for (int game = 0; game < (size <= 8 ? 12 : 2); ++game) {
      for (Position position = random_position(size, size <= 8 ? 9 : 8, random); !position.is_over();) {
        SCOPED_TRACE(position.cells());
        const int score = plain_score(position);
        const Solution solution = solver.solve(position);
        EXPECT_EQ(solution.score, score);
        EXPECT_EQ(solver.score(position), score);
        EXPECT_EQ(-solver.score(position.after(solution.move)), score);
        for (int target = score - 2; target <= score + 2; ++target) {
          EXPECT_EQ(solver.reaches(position, target), score >= target);
        }
        position.play(random_move(position, random));
      }
    }
  }
}

TEST(Solver, ScoresForASideThatMustPassOrHasLost) {
  const Position stuck = Position::from_cells("OX--------------", kBlack);
  EXPECT_EQ(Solver().solve(stuck).move, kPass);
  EXPECT_EQ(Solver().solve(stuck).score, -16);

  const Position wiped_out = after_moves(8, {"d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"});
  EXPECT_EQ(Solver().solve(wiped_out).move, kPass);
  EXPECT_EQ(Solver().solve(wiped_out).score, -64);
  EXPECT_EQ(Solver().score(wiped_out), -64);
}

TEST(Solver, NeitherThreadsNorEarlierWorkChangeTheMove) {
  Solver team({.threads = 4, .table_megabytes = 1});
  Random random(2);
  for (const int size : {6, 6, 6, 6, 8, 8, 8, 8, 10}) {
    for (Position position = random_position(size, size <= 8 ? 16 : 15, random); !position.is_over();) {
      const Solution alone = Solver({.table_megabytes = 1}).solve(position);
      const Solution together = team.solve(position);
      EXPECT_EQ(together.score, alone.score);
      EXPECT_EQ(together.move, alone.move);
      position.play(alone.move);
    }
  }
}

TEST(Solver, ReportsProgressThrowsWhenInterruptedAndThenWorksAgain) {
  for (const auto& [size, threads] : {std::pair{8, 1}, std::pair{8, 3}, std::pair{16, 2}}) {
    Interrupt interrupt;
    int reports = 0;
    const Position start(size);
    Solver solver(
        {.threads = threads, .interrupt = &interrupt, .on_progress = [&](const SolverProgress& progress) {
           EXPECT_LT(progress.lower, progress.target);
           EXPECT_LE(progress.target, progress.upper);
           if (++reports == 3) interrupt.raise(SIGINT);
         }});
    EXPECT_THROW(solver.solve(start), SolveInterrupted);
    EXPECT_LE(reports, 2 + threads);  // the caller may begin the share of a thread that has yet to wake
    interrupt.raise(0);
    EXPECT_EQ(solver.score(Position(4)), -10);
  }
}

}  // namespace
}  // namespace outflank::alphabeta
