#include <gmock/gmock.h>

#include "records/reader.h"
#include "tests/cli/json_lines.h"

namespace outflank::cli {
namespace {

using ::testing::HasSubstr;

// A real engine behind a filter that runs `action` once it has passed on the commands of a few games.
std::string engine_that_later(const testing::TempDir& folder, const std::string& action) {
  write_file(folder / "engine.sh", "n=0\nwhile read line; do\nn=$((n + 1))\nif [ $n = 200 ]; then " + action +
                                       "; fi\necho \"$line\"\ndone | " +
                                       testing::shell_quoted(OUTFLANK_PROGRAM) + " engine greedy\n");
  return "gtp:cmd=sh " + testing::shell_quoted(folder / "engine.sh");
}

TEST(EvalCommand, ReportsEachOpponentAndSavesGamesThatAgree) {
  const testing::TempDir folder;
  const auto lines = json_lines(
      testing::run_outflank({"eval", "alphabeta:depth=1", "--opponent", "greedy", "alphabeta", "--games",
                             "10", "--size", "6", "--json", "--save-games", folder / "games.ggf"}));
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[1]["opponent"], "alphabeta:depth=4");
  const std::vector<records::Record> games = records::read_records(folder / "games.ggf");
  ASSERT_EQ(games.size(), 20);
  int margin = 0;
  int wins = 0;
  for (int i = 0; i < 10; ++i) {
    const int own = games[i].end().margin(games[i].white == "greedy" ? kBlack : kWhite);
    margin += own;
    wins += own > 0 ? 1 : 0;
  }
  EXPECT_EQ(lines[0]["wins"], wins);
  EXPECT_DOUBLE_EQ(lines[0]["mean_margin"], margin / 10.0);
  EXPECT_LT(lines[0]["elo_low"], lines[0]["elo"]);
  EXPECT_GT(lines[0]["elo_high"], lines[0]["elo"]);
}

TEST(EvalCommand, SaysWhenGamesRepeatAndWhatTheSprtFound) {
  EXPECT_THAT(testing::run_outflank({"eval", "alphabeta:depth=1", "--opponent", "alphabeta:depth=2",
                                     "--games", "8", "--openings", "-"},
                                    "f5d6\n")
                  .out,
              HasSubstr("Only 2 of the 8 games were distinct"));
  EXPECT_THAT(
      testing::run_outflank({"eval", "random", "--opponent", "alphabeta:depth=1", "--sprt", "-50,50"}).out,
      HasSubstr("H0 accepted"));
}

TEST(EvalCommand, BadInputIsRefusedBeforeAnyGame) {
  const testing::TempDir folder;
  write_file(folder / "set-up.obf", "-----OX--XOX---- O;\n");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"--opponent", "alphabeta:depth=x"}, "depth must be"},
      {{"--games", "0"}, "--games must be"},
      {{"--sprt", "10,0"}, "--sprt takes"},
      {{"--positions", "-"}, "either"},
      {{"--openings", folder / "absent.txt"}, "absent.txt"},
      {{"--openings", folder / "set-up.obf", "--size", "8"}, "4x4"},
      {{"--openings", folder / "set-up.obf", "--save-games", folder / "games.txt"},
       "transcripts cannot hold"},
      {{"--save-games", folder / "games.doc"}, "games.doc"}};
  for (auto [arguments, message] : cases) {
    arguments.insert(arguments.begin(), {"eval", "random", "--opponent", "greedy"});
    const testing::ProgramResult outcome = testing::run_outflank(arguments);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "games.txt"));
}

TEST(EvalCommand, AnEnginesDeathOrCtrlCKeepsTheFinishedGames) {
  for (const auto& [action, status] : {std::pair("exit", 1), {"kill -INT $PPID; sleep 60", 130}}) {
    const testing::TempDir folder;
    const testing::ProgramResult outcome =
        testing::run_outflank({"eval", "random", "--opponent", engine_that_later(folder, action), "--threads",
                               "1", "--json", "--save-games", folder / "games.pgn"});
    EXPECT_EQ(outcome.status, status) << outcome.err;
    const std::size_t saved = records::read_records(folder / "games.pgn").size();
    EXPECT_GE(saved, 3);
    EXPECT_EQ(nlohmann::json::parse(outcome.out)["games"], saved);
  }
}

TEST(EvalCommand, GradesPositionsAgainstPublishedScores) {
  SKIP_WITHOUT_TEST_DATA();
  const auto grades = [](const std::string& player) {
    return json_lines(testing::run_outflank({"eval", player, "--positions",
                                             testing::test_data() / "ffo/fforum-1-19.obf", "--json"}))
        .at(0);
  };
  const nlohmann::json exact = grades("alphabeta:depth=8");
  EXPECT_EQ(exact["positions"], 19);
  EXPECT_EQ(exact["best_move_rate"], 1);
  EXPECT_EQ(exact["result_kept_rate"], 1);
  EXPECT_GT(grades("greedy")["mean_disc_loss"], 2);
}

}  // namespace
}  // namespace outflank::cli
