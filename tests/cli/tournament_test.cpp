#include "tests/cli/json_lines.h"

namespace outflank::cli {
namespace {

TEST(TournamentCommand, RatesEverybodyStrongestFirst) {
  const auto lines = json_lines(
      testing::run_outflank({"tournament", "random", "alphabeta:depth=3", "alphabeta:depth=1", "--json"}));
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[0]["player"], "alphabeta:depth=3");
  EXPECT_EQ(lines[0]["games"], 80);
  EXPECT_GT(lines[1]["elo_low"], 0);
  EXPECT_EQ(lines[2]["elo"], 0);
  EXPECT_EQ(lines[2]["anchor"], true);
}

TEST(TournamentCommand, NeedsTwoDifferentPlayers) {
  EXPECT_EQ(testing::run_outflank({"tournament", "alphabeta", "alphabeta:depth=4"}).status, 2);
}

}  // namespace
}  // namespace outflank::cli
