// Matches against other programs, which may fail in any way.

#include <gmock/gmock.h>

#include "tests/arena/support.h"
#include "tests/engine/fake_engine.h"
#include "tests/support/errors.h"

namespace outflank::arena {
namespace {

using engine::FakeEngine;
using engine::PlayerSpec;
using ::testing::AllOf;
using ::testing::HasSubstr;

void expect_failure(const FakeEngine& engine, const std::string& problem, const std::string& last_line) {
  const MatchResult match = match_between(PlayerSpec::parse("random"), engine.spec, 8, {.threads = 2});
  EXPECT_THAT(match.failure, AllOf(HasSubstr("cmd=sh engine.sh"), HasSubstr(problem), HasSubstr(last_line)));
  EXPECT_GE(match.crashes[1], 3);
  EXPECT_EQ(match.wins, match.games.size());
  EXPECT_EQ(engine.survivors(), 0);
}

TEST(ExternalEngine, ACrashIsReportedWithItsLastWords) {
  expect_failure({"gtp", "echo out of memory >&2; exit 3"}, "exited with status 3", "stderr: out of memory");
  expect_failure({"nboard", "printf half; kill -KILL $$"}, "signal 9", "stdout: half");
}

TEST(ExternalEngine, AHangEndsAtTheTimeout) {
  expect_failure({"gtp", "wait", "timeout=1,"}, "within 1 seconds", "genmove");
  expect_failure({"nboard", "yes status busy", "timeout=1,"}, "within 1 seconds", "status busy");
}

TEST(ExternalEngine, NonsenseCountsAsACrash) {
  expect_failure({"gtp", "echo hello there"}, "not GTP", "hello there");
  expect_failure({"gtp", "printf '= z99\\n\\n'"}, "not a move", "z99");
  expect_failure({"gtp", "printf '? no\\n\\n'"}, "refused 'genmove", "? no");
  expect_failure({"nboard", "echo ==="}, "not a move", "===");
}

TEST(ExternalEngine, AnIllegalMoveCountsAsACrash) {
  expect_failure({"gtp", "printf '= D4\\n\\n'"}, "illegal move d4", "= D4");
  expect_failure({"nboard", "echo === PA//0.00"}, "illegal move pass", "=== PA");
}

TEST(ExternalEngine, AStopLeavesNoProcessAndBlamesNobody) {
  const FakeEngine engine("gtp", "wait");
  EXPECT_EQ(match_between(PlayerSpec::parse("random"), engine.spec, 8, {.seconds = 0.2}).failure, "");
  EXPECT_EQ(engine.survivors(), 0);
}

TEST(ExternalEngine, OneThatCrashesInEveryGameOfAShortMatchIsAFailureToo) {
  const FakeEngine engine("gtp", "exit 3");
  const MatchResult match = match_between(PlayerSpec::parse("random"), engine.spec, 8, {.games = 2});
  EXPECT_EQ(match.crashes, (std::array{0, 2}));
  EXPECT_THAT(match.failure, HasSubstr("status 3"));
}

TEST(ExternalEngine, RealGrhinoPlaysWholeGamesFromAnyStartOnItsOwnBoard) {
  std::optional<PlayerSpec> grhino;
  for (const std::string program : {"gtp-rhino", "/usr/games/gtp-rhino"}) {
    testing::input_error(
        [&] { grhino = PlayerSpec::parse("gtp:cmd=" + program + " -b 0 -r 0 -m 2 -w 4 -e 4"); });
  }
  const char* const ci = std::getenv("CI");
  if (!grhino && (ci == nullptr || std::string(ci) != "true")) GTEST_SKIP() << "gtp-rhino is not installed";
  ASSERT_TRUE(grhino) << "CI must install the package grhino";

  const MatchResult match = match_between(*grhino, "random", 8, {.games = 10, .threads = 2});
  EXPECT_EQ(match.failure, "");
  EXPECT_GE(match.wins, 8);
  Openings set_up({records::Record{.start = Openings(8, 1, 21).at(0).end()}}, 1);
  EXPECT_EQ(play_match(*grhino, PlayerSpec::parse("random"), set_up, {.games = 2}, Interrupt()).games.size(),
            2);
  EXPECT_THAT(testing::input_error([&] { match_between(*grhino, "random", 6, {}); }), HasSubstr("6x6"));
}

}  // namespace
}  // namespace outflank::arena
