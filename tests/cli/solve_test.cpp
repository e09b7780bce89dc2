#include <gmock/gmock.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "tests/support/program.h"

namespace outflank::cli {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

TEST(SolveCommand, SolvesTheStartWithoutAFile) {
  EXPECT_THAT(testing::run_outflank({"solve", "--size", "4"}).out, ContainsRegex("1 +12 +Black +-10 +b1 "));
}

TEST(SolveCommand, SolvesEachGameFromItsLastMove) {
  const testing::ProgramResult outcome =
      testing::run_outflank({"solve", "-", "--size", "4", "--json"}, "b1\nb1a1\n");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr(R"("empties":11,"to_move":"white","score":10,"move":"a1","nodes":)"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("empties":10,"to_move":"black","score":-10,)"));
}

TEST(SolveCommand, ScoresForTheNamedSideWhenItMustPass) {
  EXPECT_THAT(testing::run_outflank({"solve", "-", "--json"}, "OX-------------- X;\n").out,
              HasSubstr(R"("score":-16,"move":"pass")"));
}

TEST(SolveCommand, SaysWhenTheFilesScoreIsWrong) {
  EXPECT_EQ(testing::run_outflank({"solve", "-"}, "-----OX--XO----- X; B1:-10;\n").err, "");
  EXPECT_THAT(testing::run_outflank({"solve", "-"}, "-----OX--XO----- X; B1:+2;\n").err,
              HasSubstr("the file gives +2 for b1, but it scores -10"));
}

TEST(SolveCommand, ChecksTheWholeFileBeforeSolving) {
  const testing::TempDir folder;
  write_file(folder / "games.txt", "f5\nf5a1\n");
  const testing::ProgramResult outcome = testing::run_outflank({"solve", folder / "games.txt"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("game 2, ply 2"));
  EXPECT_EQ(testing::run_outflank({"solve", folder / "missing.obf"}).status, 2);
  EXPECT_THAT(testing::run_outflank({"solve", "-"}, "").err, HasSubstr("holds no positions"));
}

TEST(SolveCommand, ShowsProgressAndStopsOnCtrlC) {
  const std::string command =
      "echo $$; exec " + testing::shell_quoted(OUTFLANK_PROGRAM) + " solve --threads 1 --table-mb 8 2>&1";
  FILE* const output = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor): the path is quoted
  ASSERT_NE(output, nullptr);
  const auto next_line = [&] {
    std::array<char, 256> line{};
    return std::string(std::fgets(line.data(), line.size(), output) != nullptr ? line.data() : "");
  };
  const int process = std::stoi(next_line());
  EXPECT_THAT(next_line(), HasSubstr("position 1: score -64 to +64"));
  kill(process, SIGINT);
  EXPECT_THAT(next_line(), HasSubstr("Stopped in position 1"));
  const int status = pclose(output);
  EXPECT_EQ(WEXITSTATUS(status), 130);
}

}  // namespace
}  // namespace outflank::cli
