#include <gmock/gmock.h>

#include <csignal>
#include <fstream>

#include "common/files.h"
#include "records/transcript.h"
#include "tests/engine/fakes.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace outflank::engine {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// A shell script as an engine. It starts a helper that would outlive it, and notes both process ids.
class FakeEngine {
 public:
  // `on_move` runs when it is asked for a move.
  FakeEngine(const std::string& protocol, const std::string& on_move, const std::string& options = "")
      : spec(protocol + ":" + options + "dir=" + folder_.path().string() + ",cmd=sh engine.sh") {
    const std::string otherwise = protocol == "gtp" ? "printf '=\\r\\n\\r\\n'" : ":";
    write_file(folder_ / "engine.sh",
               "sleep 600 &\necho $$ $! >>ids\necho A banner\nwhile read word rest; do case $word in\n"
               "genmove|go) " +
                   on_move + ";;\nping) echo pong $rest;;\n*) " + otherwise + ";;\nesac; done\n");
  }

  // Waits for the system to finish killing them. A zombie counts as gone: an orphan's reaping is not ours.
  [[nodiscard]] int survivors() const {
    std::ifstream ids(folder_ / "ids");
    int count = 0;
    for (std::string id; ids >> id;) {
      const auto alive = [&] {
        std::string status;
        return std::getline(std::ifstream("/proc/" + id + "/stat"), status) &&
               status.find(") Z") == std::string::npos;
      };
      for (int i = 0; i < 500 && alive(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds(10));
      count += alive() ? 1 : 0;
    }
    return count;
  }

 private:
  testing::TempDir folder_;

 public:
  const std::string spec;
};

void expect_failure(const FakeEngine& engine, const std::string& problem, const std::string& last_line) {
  const arena::MatchResult match = match_of(PlayerSpec::parse("random"), engine.spec, 8, {.threads = 2});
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

TEST(ExternalEngine, NonsenseEndsTheMatch) {
  expect_failure({"gtp", "echo hello there"}, "not GTP", "hello there");
  expect_failure({"gtp", "printf '= z99\\n\\n'"}, "not a move", "z99");
  expect_failure({"gtp", "printf '? no\\n\\n'"}, "refused 'genmove", "? no");
  expect_failure({"nboard", "echo ==="}, "not a move", "===");
}

TEST(ExternalEngine, AnIllegalMoveEndsTheMatch) {
  expect_failure({"gtp", "printf '= D4\\n\\n'"}, "illegal move d4", "= D4");
  expect_failure({"nboard", "echo === PA//0.00"}, "illegal move pass", "=== PA");
}

TEST(ExternalEngine, AStopLeavesNoProcessAndBlamesNobody) {
  const FakeEngine engine("gtp", "wait");
  EXPECT_EQ(match_of(PlayerSpec::parse("random"), engine.spec, 8, {.seconds = 0.2}).failure, "");
  EXPECT_EQ(engine.survivors(), 0);
}

TEST(ExternalEngine, AnNboardClockIsAPingAndEdaxsSpacesAreRead) {
  const FakeEngine engine("nboard", "read word rest; [ $word = ping ] && echo === f5 -3.50 0.0",
                          "seconds=0.01,");
  const Interrupt never;
  const Decision decision =
      PlayerSpec::parse(engine.spec).make(8, 1, never)->decide_one(LiveGame(Position()), 0);
  EXPECT_EQ(move_name(decision.move, 8), "f5");
  EXPECT_EQ(decision.discs, -3.5);
}

// An engine that always plays c3, and keeps what it hears.
class ScriptedEngine {
 public:
  explicit ScriptedEngine(const std::string& name = "Plain", const std::string& before_answer = ":") {
    write_file(folder_ / "engine.sh",
               "while read word rest; do echo $word $rest >>heard; " + before_answer +
                   "; case $word in\n"
                   "name) printf '= " +
                   name +
                   "\\n\\n';;\ngenmove) printf '= c3\\n\\n';;\ngo) echo === C3;;\n"
                   "ping) echo pong $rest;;\nnboard|set|move) ;;\n*) printf '=\\n\\n';;\nesac; done\n");
  }

  // Everything that it is sent for these moves after f5 d6.
  [[nodiscard]] std::string heard(const std::string& player, const std::optional<TimeLeft>& clock = {},
                                  int moves = 1) const {
    const Interrupt never;
    const LiveGame game(records::parse_transcript("f5d6", 8));
    const auto engine =
        PlayerSpec::parse(player + "dir=" + folder_.path().string() + ",cmd=sh engine.sh").make(8, 1, never);
    for (int move = 0; move < moves; ++move) engine->decide_one({.game = &game, .clock = clock});
    return read_file(folder_ / "heard");
  }

 private:
  testing::TempDir folder_;
};

TEST(ExternalEngine, ATimeForAMoveIsSentAsTheEngineReadsIt) {
  EXPECT_THAT(ScriptedEngine().heard("gtp:seconds=5,"), HasSubstr("\ntime_settings 0 5 1\n"));
  EXPECT_THAT(ScriptedEngine("Edax").heard("gtp:seconds=5,"), HasSubstr("\ntime_settings 5 5 1\n"));
  EXPECT_THAT(testing::input_error([] { std::ignore = ScriptedEngine("Edax").heard("gtp:seconds=0.5,"); }),
              HasSubstr("whole seconds"));
}

TEST(ExternalEngine, AGamesClockIsSentInEachProtocolsOwnWay) {
  const TimeLeft clock{.seconds = 59.25, .increment = 2};
  EXPECT_THAT(ScriptedEngine().heard("gtp:", clock),
              AllOf(HasSubstr("time_settings 59.25 0 0\nclear_board\n"),
                    HasSubstr("time_left black 59.25 0\ngenmove")));
  EXPECT_THAT(ScriptedEngine("Edax").heard("gtp:", clock),
              AllOf(HasSubstr("time_settings 59 0 0\n"), ::testing::Not(HasSubstr("time_left"))));
  EXPECT_THAT(
      ScriptedEngine("Whole", "case $rest in *.*) printf '? no\\n\\n'; continue;; esac").heard("gtp:", clock),
      HasSubstr("time_left black 59 0\ngenmove"));
  // It is told 60 s, and gains 2 for f5, so that move must cost it 2.75.
  EXPECT_THAT(ScriptedEngine().heard("nboard:", clock),
              AllOf(::testing::ContainsRegex("TI\\[0?1:00/(0?0:)?0?2\\]"),
                    HasSubstr("move F5/0.00/2.750\nmove D6\n")));
}

TEST(ExternalEngine, OneThatUsesFarLessOrMoreThanItsTimeIsReportedOnce) {
  const auto warnings = [](const ScriptedEngine& engine, const std::string& player) {
    ::testing::internal::CaptureStderr();
    std::ignore = engine.heard(player, {}, 4);
    return ::testing::internal::GetCapturedStderr();
  };
  EXPECT_THAT(warnings(ScriptedEngine(), "gtp:seconds=1000,"),
              ::testing::MatchesRegex("Warning: [^\n]* uses far less time [^\n]*\n"));
  EXPECT_THAT(warnings(ScriptedEngine("Slow", "[ $word = genmove ] && sleep 0.05"), "gtp:seconds=0.001,"),
              HasSubstr("uses more time"));
  EXPECT_EQ(warnings(ScriptedEngine(), "gtp:"), "");
}

TEST(ExternalEngine, AResignationIsNoFailure) {
  const FakeEngine engine("gtp", "printf '= Resign\\n\\n'");
  const Interrupt never;
  EXPECT_TRUE(PlayerSpec::parse(engine.spec).make(8, 1, never)->decide_one(LiveGame(Position()), 0).resigns);
}

TEST(ExternalEngine, PlainGtpCannotStartFromASetUpPosition) {
  const FakeEngine engine("gtp", "wait");
  const Interrupt never;
  const auto player = PlayerSpec::parse(engine.spec).make(8, 1, never);
  EXPECT_THAT(testing::input_error([&] { player->check_start(Position().transformed(1)); }),
              HasSubstr("without its moves"));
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

  const arena::MatchResult match = match_of(*grhino, "random", 8, {.games = 10, .threads = 2});
  EXPECT_EQ(match.failure, "");
  EXPECT_GE(match.wins, 8);
  arena::Openings set_up({records::Record{.start = arena::Openings(8, 1, 21).at(0).end()}}, 1);
  EXPECT_EQ(
      arena::play_match(*grhino, PlayerSpec::parse("random"), set_up, {.games = 2}, Interrupt()).games.size(),
      2);
  EXPECT_THAT(testing::input_error([&] { match_of(*grhino, "random", 6, {}); }), HasSubstr("6x6"));
}

}  // namespace
}  // namespace outflank::engine
