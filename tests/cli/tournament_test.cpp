#include <gmock/gmock.h>

#include "arena/tournament_log.h"
#include "cli/terminal/player_names.h"
#include "tests/cli/json_lines.h"

namespace outflank::cli {
namespace {

testing::ProgramResult small_tournament(std::vector<std::string> more) {
  more.insert(more.begin(), {"tournament", "random", "greedy", "alphabeta:depth=1", "--size", "6"});
  return testing::run_outflank(more);
}

TEST(TournamentCommand, RatesEverybodyStrongestFirst) {
  const auto lines = json_lines(
      testing::run_outflank({"tournament", "random", "alphabeta:depth=3", "alphabeta:depth=1", "--json"}));
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[0]["player"], "alphabeta:depth=3");
  EXPECT_EQ(lines[0]["games"], 80);
  EXPECT_GT(lines[1]["elo_low"], 0);
  EXPECT_EQ(lines[2]["elo"], 0);
  EXPECT_EQ(lines[2]["anchor"], true);
  const double against_depth_1 = lines[0]["scores"]["alphabeta:depth=1"];
  EXPECT_DOUBLE_EQ(lines[1]["scores"]["alphabeta:depth=3"], 1 - against_depth_1);
  EXPECT_DOUBLE_EQ(lines[0]["score"], (against_depth_1 + lines[0]["scores"]["random"].get<double>()) / 2);
}

TEST(TournamentCommand, NeedsTwoDifferentPlayers) {
  EXPECT_EQ(testing::run_outflank({"tournament", "alphabeta", "alphabeta:depth=4"}).status, 2);
}

TEST(TournamentCommand, PrintsACrossTableAndSaysWhoIsNotSeparated) {
  const std::string out =
      testing::run_outflank({"tournament", "perfect", "alphabeta:depth=8", "--size", "4"}).out;
  EXPECT_THAT(out, ::testing::HasSubstr("These games do not separate 1 and 2."));
  EXPECT_THAT(out,
              ::testing::EndsWith("  #   1   2\n  1   -  50  perfect\n  2  50   -  alphabeta:depth=8\n"));
}

TEST(TournamentCommand, TheZeroCanBeChosen) {
  const auto lines = json_lines(small_tournament({"--zero", "alphabeta:depth=1", "--json"}));
  EXPECT_EQ(lines.at(0)["elo"], 0);
  EXPECT_LT(lines.at(1)["elo_high"], 0);
  EXPECT_EQ(lines.at(2)["anchor"], false);
  EXPECT_THAT(small_tournament({"--zero", "perfect"}).err, ::testing::HasSubstr("none of the players"));
}

TEST(TournamentCommand, ResumesFromWhereverItsLogWasCut) {
  const testing::TempDir folder;
  const std::vector<std::string> flags = {"--resume", folder / "log", "--save-games", folder / "games.txt",
                                          "--json"};
  const std::string whole = small_tournament(flags).out;
  const std::string games = read_file(folder / "games.txt");
  const std::string log = read_file(folder / "log");
  EXPECT_EQ(std::ranges::count(log, '\n'), 1 + 120);

  write_file(folder / "log", log.substr(0, log.size() / 2));
  EXPECT_EQ(small_tournament(flags).out, whole);
  EXPECT_EQ(read_file(folder / "games.txt"), games);
  const std::string resumed = read_file(folder / "log");
  EXPECT_LE(std::ranges::count(resumed, '\n'), 1 + 120 + 1);  // the line that was cut stays
  EXPECT_EQ(small_tournament(flags).out, whole);
  EXPECT_EQ(read_file(folder / "log"), resumed);

  const std::string half = games.substr(0, games.find('\n', games.size() / 2) + 1);
  write_file(folder / "games.txt", "c2\n" + half);  // as a kill would leave an archive
  EXPECT_EQ(small_tournament(flags).out, whole);
  EXPECT_EQ(read_file(folder / "games.txt"), "c2\n" + games);
}

TEST(TournamentCommand, ALogHasOneWriterAtATime) {
  const testing::TempDir folder;
  arena::Openings openings(4, 1);
  const arena::TournamentLog held(folder / "log", {engine::PlayerSpec::parse("random")}, openings, {});
  const std::string log = read_file(folder / "log");
  const testing::ProgramResult second = small_tournament({"--resume", folder / "log"});
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, ::testing::HasSubstr("another process"));
  EXPECT_EQ(read_file(folder / "log"), log);
}

TEST(TournamentCommand, LeavesAnyOtherFileAlone) {
  const testing::TempDir folder;
  ASSERT_EQ(small_tournament({"--resume", folder / "log"}).status, 0);
  EXPECT_THAT(small_tournament({"--resume", folder / "log", "--seed", "2"}).err,
              ::testing::HasSubstr("differs in its seed"));
  write_file(folder / "notes", "mine\n");
  EXPECT_EQ(small_tournament({"--resume", folder / "notes"}).status, 2);
  EXPECT_EQ(read_file(folder / "notes"), "mine\n");
}

TEST(PlayerNames, AreAsShortAsKeepsThemApart) {
  const testing::TempDir folder;
  const auto model = [&](const std::string& options, const std::string& path) {
    std::filesystem::create_directories((folder / path).parent_path());
    write_file(folder / path, "");
    return engine::PlayerSpec::parse("model:" + options + "path=" + (folder / path).string());
  };
  const std::string first = "a/run/checkpoints/step-00000000.safetensors";
  const std::string second = "a/run/checkpoints/step-00000120.safetensors";
  EXPECT_THAT(
      short_names({model("", first), model("", second),
                   model("", "b/run/checkpoints/step-00000007.safetensors"), model("", "best.safetensors"),
                   engine::PlayerSpec::parse("gtp:cmd=/bin/sh engine.sh"),
                   engine::PlayerSpec::parse("gtp:timeout=5,cmd=/bin/sh engine.sh")}),
      ::testing::ElementsAre("a/run@0", "a/run@120", "b/run", "best.safetensors", "gtp:sh engine.sh",
                             "gtp:sh engine.sh #2"));
  EXPECT_THAT(short_names({model("", second), model("simulations=50,", second)}),
              ::testing::ElementsAre("run simulations=200", "run simulations=50"));
}

}  // namespace
}  // namespace outflank::cli
