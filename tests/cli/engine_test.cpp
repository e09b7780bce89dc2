#include "tests/cli/json_lines.h"

namespace outflank::cli {
namespace {

TEST(EngineCommand, PlaysThroughEitherProtocolAsItDoesDirectly) {
  const auto games_against = [](const std::string& opponent) {
    const testing::TempDir folder;
    json_lines(
        testing::run_outflank({"eval", "random", "--opponent", opponent, "--games", "8", "--size", "10",
                               "--threads", "1", "--json", "--save-games", folder / "games.txt"}));
    return read_file(folder / "games.txt");
  };
  const std::string direct = games_against("alphabeta:depth=1");
  const std::string command = "cmd=" + testing::shell_quoted(OUTFLANK_PROGRAM) + " engine alphabeta:depth=1";
  EXPECT_EQ(games_against("gtp:" + command), direct);
  EXPECT_EQ(games_against("nboard:" + command + " --protocol nboard"), direct);
}

TEST(EngineCommand, TheControllersDepthReachesOnlyAPlayerWithNoLimitOfItsOwn) {
  const auto is_exact = [](const std::string& player) {
    const testing::ProgramResult outcome =
        testing::run_outflank({"engine", player, "--protocol", "nboard", "--size", "4"}, "set depth 6\ngo\n");
    return outcome.out.find("/-10.00/") != std::string::npos;
  };
  EXPECT_TRUE(is_exact("alphabeta"));
  EXPECT_FALSE(is_exact("alphabeta:depth=4"));
}

TEST(EngineCommand, RefusesAnUnknownProtocolOrAGameThatItCannotExpress) {
  const testing::ProgramResult royal =
      testing::run_outflank({"engine", "random", "--variant", "royal"}, "name\n");
  EXPECT_EQ(royal.status, 2);
  EXPECT_EQ(royal.out, "");
  EXPECT_NE(royal.err.find("cannot express"), std::string::npos);
  EXPECT_EQ(testing::run_outflank({"engine", "random", "--protocol", "uci"}).status, 2);
}

}  // namespace
}  // namespace outflank::cli
