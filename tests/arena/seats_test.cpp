#include <gtest/gtest.h>

#include "tests/arena/support.h"
#include "tests/engine/fakes.h"

namespace outflank::arena {
namespace {

MatchResult match_in(const Game& game, std::string_view first, std::string_view second, int games) {
  Openings openings(game, 1);
  return play_match(engine::PlayerSpec::parse(first), engine::PlayerSpec::parse(second), openings,
                    {.games = games}, Interrupt());
}

TEST(Seats, TheFirstPlayerTakesEverySeatOfEachOpening) {
  const MatchResult match = match_in(Game::royal(4), "greedy", "random", 12);
  ASSERT_EQ(match.games.size(), 12);
  double points = 0;
  for (const PlayedGame& game : match.games) {
    const Seat own = game.number % 4;
    for (Seat seat = 0; seat < 4; ++seat)
      EXPECT_EQ(game.record.player(seat), seat == own ? "greedy" : "random");
    const std::vector<Move>& first = match.games[game.number - own].record.moves;
    EXPECT_TRUE(std::equal(first.begin(), first.begin() + 9, game.record.moves.begin()));
    points += game.record.end().share(own);
  }
  EXPECT_DOUBLE_EQ(match.sample.score, points / 12);
}

TEST(Seats, APlayerAgainstCopiesOfItselfGetsExactlyItsShare) {
  EXPECT_NEAR(match_in(Game::royal(3, 7), "alphabeta:depth=1", "alphabeta:depth=1", 30).sample.score, 1.0 / 3,
              1e-9);
  EXPECT_DOUBLE_EQ(score_against_one(1.0 / 6, 6), 0.5);
}

TEST(Seats, TheBaselineBeatsGreedyInEveryVariant) {
  EXPECT_GT(match_in(Game::reversi(), "alphabeta:depth=2", "greedy", 40).sample.score, 0.85);
  EXPECT_GT(match_in(Game::royal(3), "alphabeta:depth=2", "greedy", 42).sample.score, 0.7);
  EXPECT_GT(match_in(Game::royal(6), "alphabeta:depth=2", "greedy", 42).sample.score, 0.4);
}

}  // namespace
}  // namespace outflank::arena
