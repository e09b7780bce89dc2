#include <gmock/gmock.h>

#include <utility>

#include "records/reader.h"
#include "tests/cli/json_lines.h"

namespace outflank::cli {
namespace {

TEST(AnalyzeCommand, GivesAMoveAValueAndAPolicyOverTheLegalSquares) {
  const auto lines =
      json_lines(testing::run_outflank({"analyze", "perfect", "--size", "4", "--moves", "", "--json"}));
  ASSERT_EQ(lines.size(), 1);
  EXPECT_EQ(lines[0]["value"], -1);
  EXPECT_EQ(lines[0]["discs"], -10);
  EXPECT_EQ(lines[0]["policy"].size(), 4);
  EXPECT_EQ(lines[0]["policy"][lines[0]["move"].get<std::string>()], 1);
}

TEST(AnalyzeCommand, TakesEachRecordAtItsEndOrAtEveryPly) {
  const std::string games = "f5\nd3c3b3d2e1d6d7e3f4\n";
  const auto ends = json_lines(testing::run_outflank({"analyze", "greedy", "-", "--json"}, games));
  ASSERT_EQ(ends.size(), 2);
  EXPECT_EQ(ends[1]["move"], "pass");
  EXPECT_EQ(ends[1]["value"], -1);
  const auto plies =
      json_lines(testing::run_outflank({"analyze", "greedy", "-", "--json", "--every-ply"}, games));
  ASSERT_EQ(plies.size(), 12);
  EXPECT_EQ(plies[3]["played"], "c3");
}

TEST(AnalyzeCommand, ShowsTheBestMovesWithTheirLines) {
  const auto line = json_lines(testing::run_outflank({"analyze", "alphabeta:depth=3", "--moves", "f5d6",
                                                      "--best", "2", "--json"}))
                        .at(0);
  ASSERT_EQ(line["best"].size(), 2);
  EXPECT_EQ(line["best"][0]["move"], line["move"]);
  EXPECT_EQ(line["best"][0]["discs"], line["discs"]);
  EXPECT_GE(line["best"][0]["discs"], line["best"][1]["discs"]);
  const std::string text = testing::run_outflank({"analyze", "alphabeta:depth=3", "--moves", "f5d6"}).out;
  EXPECT_THAT(text, ::testing::HasSubstr(line["best"][1]["line"].get<std::string>()));
}

// Perfect play on 4x4 ends at -10, so what the two sides gave away must make up the difference from that.
TEST(AnalyzeCommand, AGamesExactLossesAddUpToItsResult) {
  const testing::TempDir folder;
  json_lines(testing::run_outflank({"eval", "random", "--opponent", "random", "--size", "4", "--games", "6",
                                    "--json", "--save-games", folder / "games.pgn"}));
  const auto games = json_lines(
      testing::run_outflank({"analyze", "greedy", folder / "games.pgn", "--worst", "20", "--json"}));
  ASSERT_EQ(games.size(), 6);
  for (const auto& game : games) {
    double for_black = -10;
    double last_loss = 64;
    for (const auto& mistake : game["mistakes"]) {
      const double loss = mistake["disc_loss"];
      EXPECT_TRUE(mistake["exact"].get<bool>());
      EXPECT_LE(loss, std::exchange(last_loss, loss));
      for_black += mistake["to_move"] == "black" ? -loss : loss;
    }
    EXPECT_EQ(game["discs"], game["to_move"] == "black" ? for_black : -for_black);
  }
}

TEST(AnalyzeCommand, FindsTheBlunderOfAShortGame) {
  const testing::ProgramResult outcome = testing::run_outflank(
      {"analyze", "alphabeta:depth=2", "--moves", "d3c3b3d2e1d6d7e3f4", "--worst", "1"});
  EXPECT_THAT(outcome.out, ::testing::HasSubstr("Black wins by 64"));
  EXPECT_THAT(outcome.out,
              ::testing::ContainsRegex("better\n +8  White[^\n]* e3 \\(\\+64.0 discs\\)[^\n]*\n$"));
}

TEST(AnalyzeCommand, ReviewsOneGameOfAFileWithItsNamesAndTheBoardAtEachMistake) {
  const testing::TempDir folder;
  write_file(folder / "games.pgn",
             "[Black \"Cy\"]\n\n1. f5 *\n\n[Black \"Ann\"]\n[White \"Bob\"]\n\n"
             "1. d3 c3 2. b3 d2 3. e1 d6 4. d7 e3 5. f4 64-0\n");
  const auto review = [&](const std::string& game) {
    return testing::run_outflank(
        {"analyze", "alphabeta:depth=2", folder / "games.pgn", "--worst", "1", "--game", game});
  };
  const std::string text = review("2").out;
  EXPECT_THAT(text, ::testing::StartsWith("Game 2\nBlack: Ann\nWhite: Bob\n"));
  EXPECT_THAT(text,
              ::testing::ContainsRegex("Move 8: White \\(Bob\\) played e3 [^\n]*a blunder.\n\n +a  b  c"));
  EXPECT_THAT(text, ::testing::ContainsRegex("played  e3 +\\+64.0 discs for Black, then f4\n  better"));
  EXPECT_EQ(review("3").status, 2);
  EXPECT_THAT(review("3").err, ::testing::HasSubstr("from 1 to 2"));
}

// Two games of 4x4, where every loss is exact.
std::filesystem::path club_games(const testing::TempDir& folder) {
  std::vector<std::string> arguments = {"eval",   "random", "--opponent", "greedy",
                                        "--size", "4",      "--games",    "2"};
  arguments.insert(arguments.end(), {"--json", "--save-games", folder / "club.pgn"});
  json_lines(testing::run_outflank(arguments));
  return folder / "club.pgn";
}

TEST(AnalyzeCommand, ASummaryAddsUpEachPlayersLosses) {
  const testing::TempDir folder;
  const std::string file = club_games(folder);
  std::map<std::string, double> lost;
  for (const auto& game :
       json_lines(testing::run_outflank({"analyze", "greedy", file, "--worst", "20", "--json"}))) {
    for (const auto& mistake : game["mistakes"])
      lost[game[mistake["to_move"].get<std::string>()]] += mistake["disc_loss"].get<double>();
  }
  const auto players = json_lines(testing::run_outflank({"analyze", "greedy", file, "--summary", "--json"}));
  ASSERT_EQ(players.size(), 2);
  for (const auto& player : players) {
    EXPECT_EQ(player["games"], 2);
    EXPECT_GT(player["mean_disc_loss"], 0);
    EXPECT_EQ(player["mean_disc_loss"], lost[player["name"]] / 2);
  }
  EXPECT_THAT(testing::run_outflank({"analyze", "greedy", file}).out,
              ::testing::HasSubstr("random, in 2 games"));
}

TEST(AnalyzeCommand, ASummaryTellsWhoLeftTheBookAndPassesOverGivenMoves) {
  const testing::TempDir folder;
  write_file(folder / "known.txt", "f5f6e6f4\n");
  testing::run_outflank(
      {"book", "build", "greedy", "--games", folder / "known.txt", "--output", folder / "my.book"});
  const auto white = [&](const std::string& given) {
    return json_lines(
        testing::run_outflank({"analyze", "alphabeta:depth=2", "--moves", "d3c3b3d2e1d6d7e3f4", "--summary",
                               "--json", "--book", folder / "my.book", "--given", given}));
  };
  const auto players = white("0");
  EXPECT_EQ(players.at(0)["left_book"].at(0)["played"], "b3");
  EXPECT_EQ(players.at(0)["left_book"].at(0)["opening"], "Diagonal opening");
  EXPECT_TRUE(players.at(1)["left_book"].empty());
  EXPECT_EQ(players.at(1)["worst"].at(0)["played"], "e3");
  EXPECT_EQ(white("8").at(1)["mean_disc_loss"], 0);
}

TEST(AnalyzeCommand, WritesAnnotatedGamesThatReadBack) {
  const testing::TempDir folder;
  const std::string file = club_games(folder);
  const std::vector<records::Record> games = records::read_records(file, 4);
  for (const std::string name : {"out.pgn", "out.sgf", "out.ggf"}) {
    ASSERT_EQ(testing::run_outflank({"analyze", "greedy", file, "--output", folder / name}).status, 0);
    const std::vector<records::Record> annotated = records::read_records(folder / name, 4);
    ASSERT_EQ(annotated.size(), 2);
    EXPECT_EQ(annotated[1].moves, games[1].moves);
    EXPECT_EQ(annotated[1].black, games[1].black);
    if (name == "out.ggf") {
      EXPECT_EQ(annotated[0].annotation(0).evaluation, -10);
    } else {
      EXPECT_THAT(read_file(folder / name),
                  ::testing::ContainsRegex("loses exactly [0-9]+ discs; .. was better"));
    }
  }
  EXPECT_EQ(testing::run_outflank({"analyze", "greedy", file, "--output", file}).status, 2);
  EXPECT_EQ(records::read_records(file, 4), games);
}

TEST(AnalyzeCommand, WritesOnePlayersMistakesAsProblems) {
  const testing::TempDir folder;
  const std::string file = club_games(folder);
  const auto problems = [&](const std::string& name) {
    testing::run_outflank({"analyze", "greedy", file, "--name", name, "--output", folder / "mistakes.obf"});
    return records::read_records(folder / "mistakes.obf", 4);
  };
  const std::vector<records::Record> mistakes = problems("random");
  ASSERT_FALSE(mistakes.empty());
  for (const records::Record& mistake : mistakes)
    EXPECT_GT(mistake.scores.at(0).score, mistake.scores.at(1).score);
  EXPECT_THAT(read_file(folder / "mistakes.obf"), ::testing::Not(::testing::HasSubstr("greedy")));
  EXPECT_NE(problems("greedy"), mistakes);
}

TEST(AnalyzeCommand, SymmetricMovesHaveEqualValues) {
  const auto best = json_lines(testing::run_outflank(
                                   {"analyze", "model:nodes=20000,path=pretrained", "--moves", "", "--json"}))
                        .at(0)["best"];
  ASSERT_EQ(best.size(), 4);
  for (const auto& move : best) EXPECT_EQ(move["discs"], best[0]["discs"]);
}

TEST(AnalyzeCommand, RefusesAnIllegalTranscriptOrNone) {
  const testing::ProgramResult outcome = testing::run_outflank({"analyze", "greedy", "--moves", "f5a1"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("ply 2"));
  EXPECT_EQ(testing::run_outflank({"analyze", "greedy"}).status, 2);
}

}  // namespace
}  // namespace outflank::cli
