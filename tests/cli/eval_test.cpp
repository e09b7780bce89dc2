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

testing::ProgramResult match_with(const std::string& engine, const std::filesystem::path& games) {
  return testing::run_outflank({"eval", "random", "--opponent", engine, "--games", "8", "--threads", "1",
                                "--json", "--save-games", games});
}

TEST(EvalCommand, AnEngineThatCrashesLosesThatGameAndIsRestarted) {
  const testing::TempDir folder;
  const testing::ProgramResult outcome = match_with(engine_that_later(folder, "exit"), folder / "games.pgn");
  const nlohmann::json line = json_lines(outcome).at(0);
  EXPECT_EQ(line["games"], 8);
  EXPECT_EQ(line["player_crashes"], 0);
  EXPECT_GE(line["opponent_crashes"], 1);
  EXPECT_THAT(outcome.err, HasSubstr("is forfeited"));
  int forfeits = 0;
  for (const records::Record& game : records::read_records(folder / "games.pgn")) {
    if (!game.verdict) continue;
    ++forfeits;
    EXPECT_EQ(game.verdict, records::Verdict::win_for(game.black == "random" ? kBlack : kWhite,
                                                      records::Verdict::Reason::kForfeited));
  }
  EXPECT_EQ(line["opponent_crashes"], forfeits);
}

TEST(EvalCommand, AnEngineThatCannotBeRestartedOrCtrlCKeepsTheFinishedGames) {
  for (const auto& [action, status] : {std::pair("rm \"$0\"; exit", 1), {"kill -INT $PPID; sleep 60", 130}}) {
    const testing::TempDir folder;
    const testing::ProgramResult outcome =
        match_with(engine_that_later(folder, action), folder / "games.pgn");
    EXPECT_EQ(outcome.status, status) << outcome.err;
    const std::size_t saved = records::read_records(folder / "games.pgn").size();
    EXPECT_GE(saved, 3);
    EXPECT_EQ(nlohmann::json::parse(outcome.out)["games"], saved);
  }
}

TEST(EvalCommand, AddsItsGamesToAnArchive) {
  const testing::TempDir folder;
  write_file(folder / "games.txt", "f5d6 # mine");
  for (int i = 0; i < 2; ++i) ASSERT_EQ(match_with("greedy", folder / "games.txt").status, 0);
  EXPECT_TRUE(read_file(folder / "games.txt").starts_with("f5d6 # mine\n"));
  EXPECT_EQ(records::read_records(folder / "games.txt").size(), 17);
}

TEST(EvalCommand, SaysHowWrongTheValuesAre) {
  const auto grades = [](const std::string& player, const std::string& positions) {
    return json_lines(testing::run_outflank({"eval", player, "--positions", "-", "--json"}, positions)).at(0);
  };
  // The first move on 4x4 loses by 10, whatever these lines claim.
  const std::string start = "-----OX--XO----- X; ";
  const nlohmann::json misled = grades("perfect", start + "B1:-14; A2:-14; D3:-14; C4:-14;\n" + start + "\n");
  EXPECT_DOUBLE_EQ(misled["mean_disc_error"], 2);
  EXPECT_DOUBLE_EQ(misled["disc_slope"], 1.2);
  EXPECT_TRUE(grades("random", start)["mean_disc_error"].is_null());

  const nlohmann::json early = grades("alphabeta:depth=1", Position().cells() + " 40\n");
  EXPECT_EQ(early["positions"], 1);
  EXPECT_TRUE(early["best_move_rate"].is_null());
  EXPECT_GT(early["mean_disc_error"], 20);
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
