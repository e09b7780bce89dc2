#include "engine/analyst.h"

#include <gtest/gtest.h>

#include "tests/engine/fakes.h"

namespace outflank::engine {
namespace {

// Playing the line out also shows that it is legal.
Position end_of_line(LiveGame live, const Candidate& candidate) {
  live.play(candidate.move);
  for (const Move move : candidate.line) live.play(move);
  return live.position();
}

TEST(Analyst, ExactLinesEndInTheirScoresWhoeverThePlayerIs) {
  const Interrupt never;
  for (const Game& game : {Game::othello(4), Game::reversi(4)}) {
    Analyst analyst(PlayerSpec::parse("random"), {.game = game, .exact_empties = 16}, never);
    for (LiveGame live{Position(game)}; !live.position().is_over();) {
      const Decision decision = analyst.player().decide_one(live, 3);
      const std::vector<Candidate> moves = analyst.best_moves(live, decision, 16);
      ASSERT_EQ(moves.size(), std::max<std::size_t>(1, live.position().legal_moves().size()));
      EXPECT_EQ(moves[0].discs, alphabeta::Solver().score(live.position()));
      for (const Candidate& candidate : moves) {
        const Position end = end_of_line(live, candidate);
        EXPECT_TRUE(candidate.exact && end.is_over());
        EXPECT_EQ(candidate.discs, end.margin(live.position().to_move()));
      }
      live.play(decision.move);
    }
  }
}

TEST(Analyst, AModelsChoiceLeadsAndItsLinesAreLegalInEveryGame) {
  const Interrupt never;
  for (const Game& game : {Game::othello(6), Game::reversi(6), Game::royal(3, 7)}) {
    for (const int simulations : {0, 100}) {
      Analyst analyst(BlankModel(game, simulations).spec, {.game = game}, never);
      std::size_t longest = 0;
      for (LiveGame live{Position(game)}; !live.position().is_over();) {
        const Decision decision = analyst.player().decide_one({.game = &live, .lines = 3});
        const std::vector<Candidate> moves = analyst.best_moves(live, decision, 3);
        ASSERT_EQ(moves.at(0).move, decision.move);
        for (const Candidate& candidate : moves) {
          EXPECT_NO_THROW(end_of_line(live, candidate)) << game.name();
          EXPECT_LE(std::abs(candidate.value.value_or(2)), 1);
          longest = std::max(longest, candidate.line.size());
        }
        analyst.player().new_game(0);
        const Move preferred = analyst.player().decide_one(live, 0).move;
        EXPECT_EQ(analyst.loss(live, preferred, 0).value().value(), 0);
        live.play(decision.move);
      }
      EXPECT_GE(longest, 2) << game.name();
    }
  }
}

TEST(Analyst, APlayerThatDoesNotJudgeGivesItsMoveAlone) {
  const Interrupt never;
  Analyst analyst(PlayerSpec::parse("greedy"), {}, never);
  const LiveGame live{Position()};
  const Decision decision = analyst.player().decide_one(live, 0);
  const std::vector<Candidate> moves = analyst.best_moves(live, decision, 3);
  ASSERT_EQ(moves.size(), 1);
  EXPECT_FALSE(moves[0].value);
  EXPECT_FALSE(analyst.loss(live, decision.move, 0));
}

}  // namespace
}  // namespace outflank::engine
