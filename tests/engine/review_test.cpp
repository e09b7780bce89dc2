#include "engine/review.h"

#include <gtest/gtest.h>

#include <set>

#include "alphabeta/solver/solver.h"
#include "engine/game_reviewer.h"
#include "engine/skill.h"
#include "model/load.h"
#include "records/transcript.h"
#include "tests/engine/fakes.h"

namespace outflank::engine {
namespace {

TEST(Review, AnExactLossIsTheSolvers) {
  const Interrupt never;
  alphabeta::Searcher searcher(random_network(4), {}, never);
  const Position position = records::parse_transcript("b1", 4).end();
  for (const Move move : position.legal_moves()) {
    const MoveLoss loss = review_move(searcher, position, move, 11);
    EXPECT_TRUE(loss.best.exact);
    EXPECT_EQ(loss.played.move, move);
    EXPECT_EQ(loss.discs(), 10 + alphabeta::Solver().score(position.after(move)));
  }
}

TEST(Review, TheDefaultIsTheSameOnAnyThreadsAndPassesOverGivenMoves) {
  const Interrupt never;
  records::Record game = records::parse_transcript("d3c3b3d2e1d6d7e3f4", 8);
  game.given_plies = 6;
  const auto review = [&](int threads) {
    return GameReviewer(PlayerSpec::load("pretrained"), {.threads = threads}, never).review(game);
  };
  const GameLosses one = review(1);
  const GameLosses two = review(2);
  EXPECT_FALSE(one[5]);
  EXPECT_EQ(one[7].value().verdict(), "blunder");
  for (int ply = 6; ply < 9; ++ply) EXPECT_EQ(one[ply].value().played.discs, two[ply].value().played.discs);
}

TEST(Review, AVerdictGoesByTheDiscsLostAndByTheResult) {
  const auto estimated = [](double lost) {
    return MoveLoss{Candidate::estimated(0, 1 - lost, 8), Candidate::estimated(1, 1, 8)}.verdict();
  };
  EXPECT_EQ(estimated(1.5), "");
  EXPECT_EQ(estimated(2), "inaccuracy");
  EXPECT_EQ(estimated(5), "mistake");
  EXPECT_EQ(estimated(10), "blunder");
  EXPECT_EQ((MoveLoss{Candidate::solved(0, 0), Candidate::solved(1, 2)}.verdict()), "mistake");
  EXPECT_EQ((MoveLoss{Candidate::solved(0, 2), Candidate::solved(1, 4)}.verdict()), "inaccuracy");
}

TEST(Review, AModelThatNamesNoLimitReviewsInDiscs) {
  const Interrupt never;
  const PlayerSpec open = PlayerSpec::of(random_network(8));
  Analyst analyst(open.adviser().value_or(open), {}, never);
  const LiveGame game(records::parse_transcript("d3c3b3d2e1d6d7", 8));
  const MoveLoss loss = analyst.loss(game, parse_move("e3", 8).value_or(kPass), 0).value_or(MoveLoss());
  EXPECT_EQ(loss.played.discs, -64);  // f4 then takes White's last disc
  EXPECT_GT(loss.discs(), 0);
  EXPECT_FALSE(loss.best.line.empty());
}

TEST(Skill, TheSeedVariesThePlayAndWeakerLevelsGiveAwayMore) {
  const Interrupt never;
  alphabeta::Searcher searcher(random_network(8), {}, never);
  const Position position = records::parse_transcript("f5d6c3d3c4f4f6f3e6e7", 8).end();
  const auto play = [&](int skill, int seed) {
    searcher.clear();
    return search_at_skill(searcher, position, skill, seed).lines;
  };
  const auto lost = [&](int skill) {
    double discs = 0;
    std::set<Move> moves;
    for (int seed = 0; seed < 100; ++seed) {
      const std::vector<alphabeta::Line> lines = play(skill, seed);
      discs += std::ranges::max(lines, {}, &alphabeta::Line::discs).discs - lines.front().discs;
      moves.insert(lines.front().move);
    }
    EXPECT_GT(moves.size(), 1);
    return discs;
  };
  EXPECT_GT(lost(1), lost(4));
  EXPECT_EQ(play(1, 5).front().move, play(1, 5).front().move);
}

TEST(Skill, EvenALevelThatMakesNoMistakesVariesItsOpening) {
  const Interrupt never;
  const auto player = PlayerSpec::of(model::load_model("pretrained"), "skill=9").make(8, 1, never);
  std::set<Move> moves;
  for (int seed = 0; seed < 12; ++seed) moves.insert(player->decide_one(LiveGame(Position()), seed).move);
  EXPECT_GT(moves.size(), 1);
}

}  // namespace
}  // namespace outflank::engine
