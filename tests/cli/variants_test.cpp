#include <gmock/gmock.h>

#include "tests/cli/json_lines.h"
#include "tests/support/program.h"

namespace outflank::cli {
namespace {

TEST(VariantsCommand, RoyalsEvalReportsTheShareBesideChanceAndSavesItsGames) {
  const testing::TempDir folder;
  const auto outcome =
      testing::run_outflank({"eval", "greedy", "--opponent", "random", "--variant", "royal", "--set",
                             "game.players=3", "--json", "--save-games", folder / "games.pgn"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto line = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(line["games"], 201);
  EXPECT_NEAR(line["chance"], 1.0 / 3, 1e-6);
  EXPECT_LT(line["score_low"], line["score"]);
  EXPECT_GT(line["score_high"], line["score"]);
  EXPECT_FALSE(line.contains("elo"));
  EXPECT_THAT(testing::run_outflank({"convert", folder / "games.pgn", "-"}).out,
              ::testing::ContainsRegex(":[nesw]"));
}

TEST(VariantsCommand, WhatCannotHandleAGameSaysSoWithStatusTwo) {
  const testing::TempDir folder;
  const std::vector<std::pair<std::vector<std::string>, std::string>> refusals = {
      {{"solve", "--variant", "royal"}, "the solver plays"},
      {{"eval", "perfect", "--opponent", "random", "--variant", "royal"}, "needs the solver"},
      {{"eval", "greedy", "--opponent", "gtp:cmd=cat", "--variant", "reversi"}, "knows only Othello"},
      {{"eval", "greedy", "--opponent", "random", "--variant", "royal", "--sprt", "0,10"}, "two players"},
      {{"eval", "greedy", "--opponent", "random", "--variant", "reversi", "--save-games", folder / "a.ggf"},
       "GGF cannot hold 8x8 reversi"},
      {{"tournament", "greedy", "random", "--variant", "royal"}, "two players"},
      {{"perft", "1", "--variant", "royal", "--size", "8"}, "odd number"}};
  for (const auto& [arguments, cause] : refusals) {
    const auto outcome = testing::run_outflank(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace outflank::cli
