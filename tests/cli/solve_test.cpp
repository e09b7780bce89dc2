#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>

#include "tests/alphabeta/networks.h"
#include "tests/cli/json_lines.h"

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

// The first of the French Othello Federation's test positions, with its published scores.
constexpr const char* kFfoBoard = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO--";
constexpr const char* kFfoScores = " G8:+18; H1:+12; H7:+6; A2:+6; A3:+4; B1:-4; A4:-22; G2:-24;";

TEST(SolveCommand, ScoresEveryMoveAndWritesObf) {
  const testing::TempDir folder;
  const std::string position = std::string(kFfoBoard) + " X;";
  const auto lines =
      json_lines(testing::run_outflank({"solve", "-", "--all-moves", "--json", "--output", folder / "a.obf"},
                                       position + "\nOX-------------- X;\nOO-------------- X;\n"));
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[0]["board"], kFfoBoard);
  EXPECT_EQ(lines[0]["moves"].size(), 8);
  EXPECT_EQ(lines[0]["moves"]["h1"], 12);
  EXPECT_EQ(lines[1]["moves"].dump(), R"({"pass":-16})");
  EXPECT_EQ(lines[2]["moves"].dump(), "{}");
  EXPECT_EQ(read_file(folder / "a.obf"), position +
                                             " G8:+18; H1:+12; A2:+6; H7:+6; A3:+4; B1:-4; A4:-22; "
                                             "G2:-24;\nOX-------------- X; PA:-16;\nOO-------------- X;\n");
  EXPECT_THAT(testing::run_outflank({"solve", folder / "a.obf", "--output", folder / "b.obf"}).err,
              ::testing::Not(::testing::HasSubstr("the file gives")));
  EXPECT_THAT(read_file(folder / "b.obf"), ::testing::StartsWith(position + " G8:+18;\n"));
}

TEST(SolveCommand, WldGivesTheSignOfEachExactScore) {
  const std::string games = "*\nb1\nb1a1\nb1c1\nb1a3\nb1c1d1\nb1c1d2\nb1c1d3\nb1c1d4\nb1a3a4\nb1a3d4\n";
  const std::vector<std::string> command = {"solve", "-", "--size", "4", "--json", "--all-moves"};
  const auto exact = json_lines(testing::run_outflank(command, games));
  std::vector<std::string> wld_command = command;
  wld_command.emplace_back("--wld");
  const auto wld = json_lines(testing::run_outflank(wld_command, games));
  ASSERT_EQ(wld.size(), 11);
  for (std::size_t i = 0; i < wld.size(); ++i) {
    const auto sign_of = [&](const std::string& move) {
      return std::clamp<int>(exact[i]["moves"][move], -1, 1);
    };
    EXPECT_EQ(wld[i]["score"], sign_of(exact[i]["move"]));
    EXPECT_EQ(wld[i]["score"], sign_of(wld[i]["move"]));
    for (const auto& move : wld[i]["moves"].items()) EXPECT_EQ(move.value(), sign_of(move.key()));
  }
  EXPECT_EQ(wld[0]["result"], "loss");
  EXPECT_EQ(wld[1]["result"], "win");
  EXPECT_THAT(testing::run_outflank({"solve", "-", "--wld"}, "XXXXXXXXOOOOOOOO X;\n").out,
              HasSubstr(" draw "));
}

TEST(SolveCommand, RefusesAnOutputThatWouldMisleadOrLoseData) {
  const testing::TempDir folder;
  const std::string input = folder / "a.obf";
  write_file(input, "-----OX--XO----- X;\n");
  EXPECT_THAT(testing::run_outflank({"solve", input, "--output", input}).err, HasSubstr("also the input"));
  EXPECT_THAT(testing::run_outflank({"solve", input, "--output", folder / "b.pgn"}).err,
              HasSubstr("end in .obf"));
  EXPECT_THAT(testing::run_outflank({"solve", input, "--output", folder / "b.obf", "--wld"}).err,
              HasSubstr("exact scores"));
}

TEST(SolveCommand, KeepsWhatItSolvedBeforeABadLineInAPipe) {
  const testing::TempDir folder;
  EXPECT_EQ(
      testing::run_outflank({"solve", "-", "--output", folder / "a.obf"}, "OX-------------- O;\nOX X;\n")
          .status,
      2);
  EXPECT_EQ(read_file(folder / "a.obf"), "OX-------------- O; C1:+16;\n");
}

TEST(SolveCommand, AddsToItsOutputWhatThatDoesNotHoldYet) {
  const testing::TempDir folder;
  const std::string output = (folder / "a.obf").string();
  const std::string first = "OX-------------- O; C1:+16;\n";
  write_file(output, first);
  EXPECT_EQ(
      testing::run_outflank({"solve", "-", "--output", output}, "OX-------------- X;\nOX-------------- O;\n")
          .status,
      0);
  EXPECT_EQ(read_file(output), first + "OX-------------- X; PA:-16;\n");
}

TEST(SolveCommand, KeepsWhatItSolvedWhenItsReaderGoesAway) {
  const testing::TempDir folder;
  std::string positions;
  for (int line = 0; line < 5000; ++line) positions += "OX-------------- O;\n";  // more than a pipe holds
  write_file(folder / "in.obf", positions);
  const std::string command = testing::shell_quoted(OUTFLANK_PROGRAM) + " solve --threads 1 " +
                              testing::shell_quoted((folder / "in.obf").string()) + " --output " +
                              testing::shell_quoted((folder / "out.obf").string()) + " | head -1";
  EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor): the paths are quoted
  EXPECT_THAT(read_file(folder / "out.obf"), ::testing::StartsWith("OX-------------- O; C1:+16;\n"));
}

TEST(SolveCommand, AModelChangesTheWorkButNotTheScore) {
  const testing::TempDir folder;
  const std::string network = folder / "a.safetensors";
  alphabeta::random_model(Game{}).weights->file.save(network);
  const auto solved_with = [](const std::string& name) {
    return json_lines(testing::run_outflank({"solve", "-", "--json", "--threads", "1", "--model", name},
                                            std::string(kFfoBoard) + " X;"))
        .at(0);
  };
  const nlohmann::json guided = solved_with(network);
  EXPECT_EQ(guided["score"], 18);
  EXPECT_NE(guided["nodes"], solved_with("none")["nodes"]);
  EXPECT_THAT(testing::run_outflank({"solve", "--model", network, "--size", "4"}).err,
              HasSubstr("--model plays 8x8 othello, but the game here is 4x4 othello"));
  EXPECT_THAT(testing::run_outflank({"solve", "--model", OUTFLANK_SOURCE_DIR "/tests/stored/1/run"}).err,
              HasSubstr("needs a pattern network"));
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
