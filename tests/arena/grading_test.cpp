#include "arena/grading.h"

#include <gtest/gtest.h>

#include "arena/openings.h"
#include "records/transcript.h"

namespace outflank::arena {
namespace {

using engine::LiveGame;
using engine::PlayerSpec;

TEST(Grading, ScoresComeFromTheFileOrElseTheSolver) {
  Openings openings(4, 1);
  std::vector<LiveGame> problems;
  problems.reserve(10);
  for (int i = 0; i < 10; ++i) problems.emplace_back(openings.at(i));
  const Grades perfect = grade(PlayerSpec::parse("perfect"), problems, {.threads = 2}, Interrupt());
  EXPECT_EQ(perfect.best_moves, 10);
  EXPECT_EQ(perfect.discs_lost, 0);
  EXPECT_GT(grade(PlayerSpec::parse("random"), problems, {}, Interrupt()).discs_lost, 0);

  // Every first move on 4x4 loses by 10. This record claims otherwise for one square, and omits the rest.
  const Interrupt never;
  const Position start(4);
  std::vector<Move> others = start.legal_moves();
  std::erase(others, PlayerSpec::parse("perfect").make(4, 1, never)->decide_one(LiveGame(start), 0).move);
  const LiveGame problem(records::Record{.start = start, .scores = {{others[0], 2}}});
  const Grades misled = grade(PlayerSpec::parse("perfect"), {problem}, {}, never);
  EXPECT_EQ(misled.discs_lost, 12);
  EXPECT_EQ(misled.results_kept, 0);
}

TEST(Grading, AFinishedGameSetsAProblemOnlyAtAGivenNumberOfEmpties) {
  const records::Record game = records::parse_transcript("d3c3b3d2e1d6d7e3f4", 8);
  EXPECT_FALSE(problem_of(game, {}));
  EXPECT_FALSE(problem_of(game, 20));
  EXPECT_EQ(problem_of(game, 55)->position().empties(), 55);
}

}  // namespace
}  // namespace outflank::arena
