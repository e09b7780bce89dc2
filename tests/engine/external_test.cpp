#include <gmock/gmock.h>

#include "common/files.h"
#include "engine/players/player_spec.h"
#include "records/transcript.h"
#include "tests/engine/fake_engine.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace outflank::engine {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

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

}  // namespace
}  // namespace outflank::engine
