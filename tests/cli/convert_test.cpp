#include <gmock/gmock.h>

#include <iterator>

#include "tests/support/program.h"

namespace outflank::cli {
namespace {

using ::testing::HasSubstr;

TEST(Convert, GoesThroughEveryFormatAndBack) {
  const testing::TempDir folder;
  EXPECT_EQ(
      testing::run_outflank({"convert", "-", folder / "a.ggf", "--size", "6", "--json"}, "C2 B4\r\nb3\r\n")
          .out,
      "{\"games\":2}\n");
  EXPECT_EQ(testing::run_outflank({"convert", folder / "a.ggf", folder / "b.SGF"}).status, 0);
  EXPECT_EQ(testing::run_outflank({"convert", folder / "b.SGF", folder / "c.pgn"}).status, 0);
  const testing::ProgramResult back =
      testing::run_outflank({"convert", "-", "-"}, read_file(folder / "c.pgn"));
  EXPECT_EQ(back.out, "c2b4\nb3\n");
  EXPECT_THAT(back.err, HasSubstr("--size 6"));
}

TEST(Convert, SkipsAndNamesBadGamesIfAsked) {
  const testing::ProgramResult outcome = testing::run_outflank(
      {"convert", OUTFLANK_SOURCE_DIR "/tests/records/samples/one-bad-game.txt", "-", "--skip-bad"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "f5d6c3\nf5f6e6\n");
  EXPECT_THAT(outcome.err, HasSubstr("game 2, ply 3 (line 2): a1 is not legal"));
}

TEST(Convert, SaysWhenAWthorFileHasNoListOfNames) {
  const testing::TempDir folder;
  const std::filesystem::path games = OUTFLANK_SOURCE_DIR "/tests/records/samples/wth-names/WTH_2024.wtb";
  std::filesystem::copy(games, folder / "a.wtb");
  EXPECT_THAT(testing::run_outflank({"convert", folder / "a.wtb", "-"}).err, HasSubstr("no WTHOR.JOU"));
  EXPECT_THAT(testing::run_outflank({"convert", games, "-"}).err, ::testing::Not(HasSubstr("JOU")));
}

TEST(Convert, AFailureLeavesTheOldOutputAndNothingElse) {
  const testing::TempDir folder;
  write_file(folder / "a.txt", "kept");
  for (const auto& [input, message] : {
           std::pair{"f5\nf5a1\n", "standard input: game 2, ply 2 (line 2): a1 is not legal for White"},
           std::pair{"-----OX--XO----- O;\n", "position 1: transcripts cannot hold"},
           std::pair{"# nothing\n", "standard input holds no games"},
       }) {
    const testing::ProgramResult outcome = testing::run_outflank({"convert", "-", folder / "a.txt"}, input);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(read_file(folder / "a.txt"), "kept");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Convert, NeverOverwritesItsInput) {
  const testing::TempDir folder;
  write_file(folder / "a.txt", "f5 # a note\n");
  const testing::ProgramResult outcome =
      testing::run_outflank({"convert", folder / "a.txt", folder / "./a.txt"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("is also the input"));
  EXPECT_EQ(read_file(folder / "a.txt"), "f5 # a note\n");
}

TEST(Convert, SaysThatScoresAreLeftOut) {
  const testing::TempDir folder;
  const testing::ProgramResult outcome =
      testing::run_outflank({"convert", "-", folder / "a.ggf"}, "-----OX--XO----- X; B1:-10;\n");
  EXPECT_THAT(outcome.err, HasSubstr("scores are left out"));
  EXPECT_THAT(read_file(folder / "a.ggf"), HasSubstr("BO[4 ---- -O*- -*O- ---- *]"));
}

TEST(Convert, WritesPositionsAsObf) {
  const testing::TempDir folder;
  const std::string scored = "-----OX--XO----- X; B1:-10;\n";
  EXPECT_THAT(testing::run_outflank({"convert", "-", folder / "a.obf"}, scored).err,
              ::testing::Not(HasSubstr("left out")));
  EXPECT_EQ(read_file(folder / "a.obf"), scored);
  EXPECT_EQ(testing::run_outflank({"convert", "-", folder / "a.obf", "--size", "4"}, "b1\n").status, 0);
  EXPECT_EQ(read_file(folder / "a.obf"), "-X---XX--XO----- O;\n");
}

// Standard input is a pipe that stays open, so only the signal can end the command.
TEST(Convert, ASignalRemovesTheUnfinishedFile) {
  const testing::TempDir folder;
  const std::string script =
      "cd " + testing::shell_quoted(folder.path()) + " && mkfifo in && exec 3<>in && { " +
      testing::shell_quoted(OUTFLANK_PROGRAM) +
      " convert - a.pgn <&3 & until [ -e a.pgn.$!.partial ] || ! kill -0 $!; do sleep 0.05; done; "
      "kill $!; wait $!; }";
  const int status = std::system(script.c_str());  // NOLINT(bugprone-command-processor): paths are quoted
  EXPECT_EQ(WEXITSTATUS(status), 143);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace outflank::cli
