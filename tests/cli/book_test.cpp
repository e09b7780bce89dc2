#include <gmock/gmock.h>

#include <set>

#include "records/reader.h"
#include "tests/cli/json_lines.h"

namespace outflank::cli {
namespace {

auto book_json(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "book");
  arguments.emplace_back("--json");
  return json_lines(testing::run_outflank(arguments)).at(0);
}

auto build_book(const std::string& path, const std::string& positions, std::vector<std::string> more = {}) {
  more.insert(more.begin(),
              {"build", "alphabeta:depth=2", "--output", path, "--positions", positions, "--threads", "1"});
  return book_json(more);
}

TEST(BookCommand, ProvesTheSmallestBoard) {
  const testing::TempDir folder;
  build_book(folder / "4.book", "5", {"--size", "4"});
  const auto start = book_json({"show", folder / "4.book"});
  EXPECT_EQ(start["discs"], -10);
  EXPECT_EQ(start["exact"], true);
  EXPECT_EQ(start["moves"].size(), 4);
}

TEST(BookCommand, GrowsABookAndCountsAnArchiveOnce) {
  const testing::TempDir folder;
  const std::string book = folder / "my.book";
  write_file(folder / "games.txt", "f5d6\nf5d6\nd3c3b3d2e1d6d7e3f4\n");
  write_file(folder / "names.txt", "2\nF5d6        First line\nF5f6        Second line\n");
  const std::vector<std::string> files = {"--games", folder / "games.txt", "--names", folder / "names.txt"};
  EXPECT_EQ(build_book(book, "10", files)["positions"], 10);
  const auto grown = build_book(book, "30", files);
  EXPECT_EQ(grown["positions"], 30);
  EXPECT_EQ(grown["games"], 3);

  const auto shown = book_json({"show", book, "--moves", "f5"});
  EXPECT_EQ(shown["discs"], shown["moves"][0]["discs"]);
  std::map<std::string, std::pair<int, int>> tallies;
  for (const auto& move : shown["moves"]) tallies[move["move"]] = {move["games"], move["losses"]};
  EXPECT_EQ(tallies, (decltype(tallies){{"d6", {2, 0}}, {"f4", {0, 0}}, {"f6", {1, 1}}}));
  EXPECT_EQ(book_json({"show", book, "--moves", "c4e3"})["name"], "First line");
  EXPECT_THAT(testing::run_outflank({"book", "show", book, "--moves", "f5"}).out,
              ::testing::ContainsRegex("f6 [^\n]* 1 +0%  Second line"));
}

TEST(BookCommand, WritesAnyNumberOfDistinctStarts) {
  const testing::TempDir folder;
  const std::string book = folder / "6.book";
  build_book(book, "20", {"--size", "6"});
  const auto write = [&](const std::string& plies) {
    return testing::run_outflank({"book", "openings", book, "--plies", plies, "--within", "4", "--count",
                                  "60", "--output", folder / "starts.txt"});
  };
  ASSERT_EQ(write("6").status, 0);
  EXPECT_THAT(write("2").err, ::testing::HasSubstr("such starts could be found"));
  std::set<Position> ends;
  for (const records::Record& start : records::read_records(folder / "starts.txt", 6)) {
    EXPECT_EQ(start.moves.size(), 6);
    ends.insert(start.end().canonical());
  }
  EXPECT_EQ(ends.size(), 60);
}

TEST(BookCommand, APlayerTakesItsMovesFromTheBookAndVariesThemWithinTheTolerance) {
  const testing::TempDir folder;
  ASSERT_EQ(testing::run_outflank({"book", "convert", "pretrained", folder / "book.dat"}).status, 0);
  const auto moves = book_json({"show", "pretrained", "--moves", "f5"})["moves"];
  const auto answer = [](const std::string& options, int seed) {
    return json_lines(testing::run_outflank({"analyze", "alphabeta:depth=1," + options, "--moves", "f5",
                                             "--best", "0", "--seed", std::to_string(seed), "--json"}))
        .at(0);
  };
  EXPECT_EQ(answer("book=pretrained", 1)["discs"], moves[0]["discs"]);
  EXPECT_EQ(answer("book=" + (folder / "book.dat").string(), 1)["discs"],
            std::round(moves[0]["discs"].get<double>()));

  const double reaches_the_second = moves[0]["discs"].get<double>() - moves[1]["discs"].get<double>() + 0.001;
  std::set<std::string> played;
  for (int seed = 1; seed <= 10; ++seed)
    played.insert(answer("book=pretrained,book_tolerance=" + std::to_string(reaches_the_second), seed)["move"]
                      .get<std::string>());
  EXPECT_EQ(played, (std::set{moves[0]["move"].get<std::string>(), moves[1]["move"].get<std::string>()}));
}

TEST(BookCommand, NboardShowsBookLinesAndLearns) {
  const testing::TempDir folder;
  const std::string book = folder / "my.book";
  build_book(book, "2");
  const testing::ProgramResult talk = testing::run_outflank(
      {"engine", "alphabeta:depth=2,book=" + book, "--protocol", "nboard"},
      "nboard 2\nmove F5\nhint 2\nmove D6\nhint 1\nmove C3\nlearn\nset game (;GM[Othello]BO[8 "
      "---------------------------O*------*O--------------------------- *]B[F5]W[D6];)\nhint 1\n");
  EXPECT_THAT(talk.out, ::testing::ContainsRegex(
                            "(book [DF][46] [^\n]*\n){2}status\nsearch [^\n]*\nstatus\nlearned\nbook C"));
  const auto learned = book_json({"show", book, "--moves", "f5"});
  EXPECT_EQ(learned["positions"], 3);
}

TEST(BookCommand, RefusesWrongInputAndLeavesFilesAlone) {
  const testing::TempDir folder;
  const std::string other = folder / "notes.book";
  write_file(other, "my notes");
  for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
           {"book"},
           {"book", "build", "alphabeta", "--output", other, "--positions", "5"},
           {"book", "build", "alphabeta", "--output", folder / "a.book"},
           {"book", "build", "alphabeta", "--output", "pretrained", "--positions", "5"},
           {"book", "build", "random", "--output", folder / "a.book", "--positions", "5"},
           {"book", "build", "alphabeta", "--size", "6", "--output", folder / "a.dat", "--positions", "5"},
           {"book", "convert", other, other},
           {"book", "show", folder / "missing.book"},
           {"analyze", "alphabeta:book=pretrained", "--size", "6", "--moves", ""},
           {"analyze", "alphabeta:book_tolerance=1", "--moves", ""}}) {
    EXPECT_EQ(testing::run_outflank(arguments).status, 2) << ::testing::PrintToString(arguments);
  }
  EXPECT_EQ(read_file(other), "my notes");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace outflank::cli
