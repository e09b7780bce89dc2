#include <gmock/gmock.h>

#include "tests/cli/json_lines.h"

namespace outflank::testing {
namespace {

TEST(AnalyzeCommand, GivesAMoveAValueAndAPolicyOverTheLegalSquares) {
  const auto lines = json_lines(run_outflank({"analyze", "perfect", "--size", "4", "--moves", "", "--json"}));
  ASSERT_EQ(lines.size(), 1);
  EXPECT_EQ(lines[0]["value"], -1);
  EXPECT_EQ(lines[0]["discs"], -10);
  EXPECT_EQ(lines[0]["policy"].size(), 4);
  EXPECT_EQ(lines[0]["policy"][lines[0]["move"].get<std::string>()], 1);
}

TEST(AnalyzeCommand, TakesEachRecordAtItsEndOrAtEveryPly) {
  const std::string games = "f5\nd3c3b3d2e1d6d7e3f4\n";
  const auto ends = json_lines(run_outflank({"analyze", "greedy", "-", "--json"}, games));
  ASSERT_EQ(ends.size(), 2);
  EXPECT_EQ(ends[1]["move"], "pass");
  EXPECT_EQ(ends[1]["value"], -1);
  const auto plies = json_lines(run_outflank({"analyze", "greedy", "-", "--json", "--every-ply"}, games));
  ASSERT_EQ(plies.size(), 12);
  EXPECT_EQ(plies[3]["played"], "c3");
}

TEST(AnalyzeCommand, RefusesAnIllegalTranscriptOrNone) {
  const Outcome outcome = run_outflank({"analyze", "greedy", "--moves", "f5a1"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("ply 2"));
  EXPECT_EQ(run_outflank({"analyze", "greedy"}).status, 2);
}

}  // namespace
}  // namespace outflank::testing
