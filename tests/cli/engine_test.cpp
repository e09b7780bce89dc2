#include "tests/cli/json_lines.h"

namespace outflank::testing {
namespace {

TEST(EngineCommand, PlaysThroughEitherProtocolAsItDoesDirectly) {
  const auto games_against = [](const std::string& opponent) {
    const TempDir folder;
    json_lines(run_outflank({"eval", "random", "--opponent", opponent, "--games", "8", "--size", "10",
                             "--threads", "1", "--json", "--save-games", folder / "games.txt"}));
    return read_file(folder / "games.txt");
  };
  const std::string direct = games_against("alphabeta:depth=1");
  const std::string command = "cmd=" + shell_quoted(OUTFLANK_PROGRAM) + " engine alphabeta:depth=1";
  EXPECT_EQ(games_against("gtp:" + command), direct);
  EXPECT_EQ(games_against("nboard:" + command + " --protocol nboard"), direct);
}

TEST(EngineCommand, RefusesAnUnknownProtocol) {
  EXPECT_EQ(run_outflank({"engine", "random", "--protocol", "uci"}).status, 2);
}

}  // namespace
}  // namespace outflank::testing
