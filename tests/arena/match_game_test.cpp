#include "arena/match_game.h"

#include <gtest/gtest.h>

namespace outflank::arena {
namespace {

void move_in(MatchGame& game, double seconds) {
  game.play({{.move = game.turn(0).game->position().legal_moves().front()}}, seconds, {});
}

TEST(MatchGame, EachSideGainsItsIncrementAfterAMoveAndLosesWhenItsTimeIsGone) {
  const MatchOptions options{.clock = GameClock{10, 1}};
  MatchGame game(1, {.start = Position(8)}, options);  // the first player is White
  EXPECT_EQ(game.turn(0).clock->seconds, 10);
  move_in(game, 4);
  move_in(game, 10);
  EXPECT_EQ(game.turn(0).clock->seconds, 7);
  move_in(game, 0.5);
  EXPECT_EQ(game.turn(0).clock->seconds, 1);
  EXPECT_FALSE(game.is_over());
  move_in(game, 1.5);  // the increment would have covered it, but comes only after the move
  ASSERT_TRUE(game.is_over());
  EXPECT_EQ(game.seconds(0), 11.5);
  EXPECT_EQ(game.seconds(1), 4.5);

  const PlayedGame played = game.result({"first", "second"});
  EXPECT_EQ(played.record.white, "first");
  EXPECT_EQ(played.record.moves.size(), 3);
  EXPECT_EQ(played.record.verdict, records::Verdict::win_for(kBlack, records::Verdict::Reason::kTimedOut));
  EXPECT_EQ(played.points(), 0);
}

TEST(MatchGame, TheOpponentMayHaveAClockOfItsOwn) {
  const MatchOptions options{.clock = GameClock{1}, .opponent_clock = GameClock{10, 2}};
  MatchGame game(1, {.start = Position(8)}, options);
  move_in(game, 4);
  EXPECT_EQ(game.turn(0).clock->seconds, 1);
  move_in(game, 0.5);
  EXPECT_EQ(game.turn(0).clock->seconds, 8);
  game.crash();
  const PlayedGame played = game.result({});
  EXPECT_EQ(played.record.clocks[kBlack], (records::TimeControl{10, 2}));
  EXPECT_EQ(played.record.clocks[kWhite], (records::TimeControl{1}));
  EXPECT_EQ(played.points(), 1);
}

}  // namespace
}  // namespace outflank::arena
