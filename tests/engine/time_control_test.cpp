#include "engine/time_control.h"

#include <gtest/gtest.h>

#include "common/stopwatch.h"
#include "engine/protocols/clock.h"
#include "records/transcript.h"
#include "tests/engine/fakes.h"

namespace outflank::engine {
namespace {

TEST(TimeControl, TheMidgameGetsTheTimeThatTheSolvedEndgameDoesNotNeed) {
  // 20 s solve 24 empties, which leaves 18 moves, and 3 shares for the endgame; 0.09 s is held back.
  EXPECT_NEAR(time_for_move({60}, Position()), 59.91 / 21, 1e-9);
  EXPECT_NEAR(time_for_move({.seconds = 60, .increment = 2}, Position()), 59.91 / 21 + 2, 1e-9);
  EXPECT_NEAR(time_for_move({.seconds = 10, .moves = 1}, Position()), 0.9 * 9.968, 1e-9);
  EXPECT_LT(time_for_move({.seconds = 1, .increment = 5}, Position()), 1);  // the increment comes afterwards
  EXPECT_GT(time_for_move({0}, Position()), 0);
}

TEST(TimeControl, AClockLastsAGameInWhichEveryMoveTakesItsShareAndSomeLag) {
  for (const Game& game : {Game::othello(8), Game::othello(16), Game::royal(3)}) {
    for (const double whole : {1.0, 60.0}) {
      double left = whole;
      for (Position position(game); !position.is_over();) {
        if (position.can_place() && position.to_move() == kBlack)
          left -= time_for_move({left}, position) + 0.002;
        position.play(position.can_place() ? position.legal_moves().front() : kPass);
      }
      EXPECT_GT(left, 0) << game.name();
      EXPECT_LT(left, whole / 4) << game.name();
    }
  }
}

TEST(TimeControl, ATurnsLimitIsTheLeastThatIsSet) {
  const LiveGame game{Position()};
  EXPECT_EQ((Turn{.game = &game}.time_limit(0)), 0);
  EXPECT_EQ((Turn{.game = &game, .seconds = 2}.time_limit(0)), 2);
  EXPECT_EQ((Turn{.game = &game, .clock = TimeLeft{60}, .seconds = 2}.time_limit(1)), 1);
  EXPECT_EQ((Turn{.game = &game, .clock = TimeLeft{60}}.time_limit(100)), time_for_move({60}, Position()));
}

// Each evaluation takes at least 10 ms, so a loaded machine can only make the count smaller.
TEST(TimeControl, AModelSearchesForItsTimeAndNoLonger) {
  const Interrupt never;
  const LiveGame game{Position()};
  const model::Model slow = BlankModel(8, 8, std::chrono::milliseconds(10)).model;
  const TimeLeft clock{.seconds = 0.2 / 0.9 + 0.032, .moves = 1};  // which gives this move 0.2 s
  const std::vector<std::pair<PlayerSpec, Turn>> cases = {
      {PlayerSpec::of(slow, "seconds=0.2,wave=0"), {.game = &game}},
      {PlayerSpec::of(slow, "wave=0").for_clock(), {.game = &game, .clock = clock}},
      {PlayerSpec::of(slow, "simulations=100000,wave=0"), {.game = &game, .clock = clock}}};
  for (const auto& [spec, turn] : cases) {
    const auto player = spec.make(8, 1, never);
    const Stopwatch searching;
    EXPECT_LE(player->decide_one(turn).simulations, 20) << spec.name();
    EXPECT_GE(searching.seconds(), 0.1) << spec.name();
  }
}

// Left alone, each of these would search for a day or more.
TEST(TimeControl, EveryKindOfPlayerMovesWhenItsClockSays) {
  const Interrupt never;
  const LiveGame game(records::parse_transcript("f5d6c3d3c4", 8));
  const model::Model network = random_network(8);
  for (const PlayerSpec& spec :
       {PlayerSpec::parse("perfect"), PlayerSpec::parse("alphabeta:depth=29"),
        PlayerSpec::parse("alphabeta").for_clock(), PlayerSpec::of(network).for_clock(),
        PlayerSpec::of(network, "depth=50"), PlayerSpec::of(network, "search=mcts").for_clock(),
        PlayerSpec::of(network, "solve_empties=64,seconds=86400")}) {
    const Decision decision = spec.make(8, 1, never)->decide_one({.game = &game, .clock = TimeLeft{0.2}});
    EXPECT_TRUE(game.position().is_legal(decision.move)) << spec.name();
    EXPECT_FALSE(decision.exact) << spec.name();
  }
}

TEST(TimeControl, AModelOnAClockSolvesWhenItCan) {
  const Interrupt never;
  for (const char* const options : {"seconds=600", "search=mcts,seconds=600"}) {
    const Decision decision =
        PlayerSpec::of(random_network(4), options).make(4, 1, never)->decide_one(LiveGame(Position(4)), 0);
    EXPECT_TRUE(decision.exact) << options;
    EXPECT_EQ(decision.discs, -10) << options;
  }
}

TEST(GtpClock, PeriodsFollowTheMainTime) {
  const auto left = [](const Clock& clock) {
    const TimeLeft time = clock.left().value_or(TimeLeft{-1});
    return std::tuple(time.seconds, time.increment, time.moves);
  };
  Clock clock(1, 10, 2);
  EXPECT_EQ(left(clock), std::tuple(6, 5, 0));
  clock.spend(7);  // six of them in the first period
  EXPECT_EQ(left(clock), std::tuple(4, 0, 1));
  clock.spend(3);
  EXPECT_EQ(left(clock), std::tuple(10, 0, 2));
  clock.set_left(2, 1);
  EXPECT_EQ(left(clock), std::tuple(2, 0, 1));
  EXPECT_FALSE(Clock(0, 1, 0).left());
  EXPECT_FALSE(Clock().left());
}

}  // namespace
}  // namespace outflank::engine
