// Games that end off the board, and what a saved game keeps.

#include <gmock/gmock.h>

#include "records/reader.h"
#include "tests/cli/json_lines.h"

namespace outflank::cli {
namespace {

// A GTP engine that accepts everything, notes it in commands.log, and runs `on_genmove` for a move.
std::string scripted_engine(const testing::TempDir& folder, const std::string& on_genmove) {
  write_file(folder / "engine.sh", "while read -r command rest; do\necho \"$command $rest\" >>" +
                                       testing::shell_quoted(folder / "commands.log") +
                                       "\nif [ \"$command\" = genmove ]; then " + on_genmove +
                                       "; else printf '= \\n\\n'; fi\ndone\n");
  return "gtp:cmd=sh " + testing::shell_quoted(folder / "engine.sh");
}

TEST(EvalClock, AnEngineThatResignsLosesThatGameAndPlaysOn) {
  const testing::TempDir folder;
  const auto lines = json_lines(testing::run_outflank(
      {"eval", "random", "--opponent", scripted_engine(folder, "printf '= resign\\n\\n'"), "--games", "2",
       "--json", "--save-games", folder / "games.ggf"}));
  EXPECT_EQ(lines.at(0)["wins"], 2);
  EXPECT_EQ(lines.at(0)["opponent_resignations"], 2);
  EXPECT_EQ(lines.at(0)["mean_margin"], 0);
  EXPECT_EQ(lines.at(0)["opponent_time_losses"], 0);
  const std::vector<records::Record> games = records::read_records(folder / "games.ggf");
  EXPECT_EQ(games.at(0).verdict, records::Verdict::win_for(kBlack, records::Verdict::Reason::kResigned));
  EXPECT_EQ(games.at(1).verdict, records::Verdict::win_for(kWhite, records::Verdict::Reason::kResigned));
}

TEST(EvalClock, AnEngineThatOverrunsLosesOnTime) {
  const testing::TempDir folder;
  write_file(folder / "opening.txt", "f5d6\n");
  const std::string slow = scripted_engine(folder, "sleep 0.3; printf '= c3\\n\\n'");
  const auto lines = json_lines(testing::run_outflank(
      {"eval", slow, "--opponent", "random", "--games", "1", "--openings", folder / "opening.txt", "--clock",
       "0.2+5", "--json", "--save-games", folder / "games.ggf"}));
  EXPECT_EQ(lines.at(0)["losses"], 1);
  EXPECT_EQ(lines.at(0)["player_time_losses"], 1);
  EXPECT_EQ(lines.at(0)["opponent_time_losses"], 0);
  EXPECT_GE(lines.at(0)["player_seconds_per_game"], 0.3);
  EXPECT_THAT(read_file(folder / "commands.log"), ::testing::HasSubstr("time_"));
  const records::Record game = records::read_records(folder / "games.ggf").at(0);
  EXPECT_EQ(game.moves.size(), 2);
  EXPECT_EQ(game.verdict, records::Verdict::win_for(kWhite, records::Verdict::Reason::kTimedOut));
}

TEST(EvalClock, SavedGgfKeepsTheClockAndEachMovesEvaluationAndTime) {
  const testing::TempDir folder;
  ASSERT_EQ(testing::run_outflank({"eval", "perfect", "--opponent", "random", "--size", "4", "--games", "2",
                                   "--opening-plies", "0", "--clock", "600+2", "--opponent-clock", "300",
                                   "--save-games", folder / "games.ggf"})
                .status,
            0);
  const records::Record game = records::read_records(folder / "games.ggf").at(0);
  EXPECT_EQ(game.clocks[kBlack], (records::TimeControl{600, 2}));
  EXPECT_EQ(game.clocks[kWhite], (records::TimeControl{300}));
  EXPECT_EQ(game.annotation(0).evaluation, -10);  // 4x4's known result, with the empty squares to the winner
  EXPECT_TRUE(game.annotation(0).seconds);
  EXPECT_FALSE(game.annotation(1).evaluation);
}

TEST(EvalClock, ABadClockIsRefused) {
  for (const char* const clock : {"0", "1+", "1-2", "1+-2", "1,5", "soon", "1+2+3", "1e9"}) {
    const testing::ProgramResult result =
        testing::run_outflank({"eval", "random", "--opponent", "greedy", "--clock", clock});
    EXPECT_EQ(result.status, 2) << clock;
    EXPECT_THAT(result.err, ::testing::HasSubstr("--clock takes")) << clock;
  }
}

TEST(EvalCommand, SavesItsGamesThoughNobodyReadsItsOutput) {
  const testing::TempDir folder;
  // The program starts only once the reader has closed the pipe.
  const std::string script =
      "cd " + testing::shell_quoted(folder / "") + "; mkfifo closed; { cat closed; " +
      testing::shell_quoted(OUTFLANK_PROGRAM) +
      " eval random --opponent greedy random --games 4 --save-games games.txt 2>&1; } | "
      "{ exec <&-; : >closed; }";
  ASSERT_EQ(std::system(script.c_str()), 0);  // NOLINT(bugprone-command-processor): every word is quoted
  EXPECT_EQ(records::read_records(folder / "games.txt").size(), 8);
}

}  // namespace
}  // namespace outflank::cli
