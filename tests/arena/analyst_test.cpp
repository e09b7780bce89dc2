#include "arena/analyst.h"

#include <gtest/gtest.h>

#include "tests/arena/fakes.h"

namespace outflank {
namespace {

// Playing the line out also shows that it is legal.
Position end_of_line(Table table, const Candidate& candidate) {
  table.play(candidate.move);
  for (const Move move : candidate.line) table.play(move);
  return table.position();
}

TEST(Analyst, ExactLinesEndInTheirScoresWhoeverThePlayerIs) {
  const Interrupt never;
  for (const Game& game : {Game::othello(4), Game::reversi(4)}) {
    Analyst analyst(PlayerSpec::parse("random"), {.game = game, .exact_empties = 16}, never);
    for (Table table{Position(game)}; !table.position().is_over();) {
      const Decision decision = analyst.player().decide_one(table, 3);
      const std::vector<Candidate> moves = analyst.best_moves(table, decision, 16);
      ASSERT_EQ(moves.size(), std::max<std::size_t>(1, table.position().legal_moves().size()));
      EXPECT_EQ(moves[0].discs, Solver().score(table.position()));
      for (const Candidate& candidate : moves) {
        const Position end = end_of_line(table, candidate);
        EXPECT_TRUE(candidate.exact && end.is_over());
        EXPECT_EQ(candidate.discs, end.margin(table.position().to_move()));
      }
      table.play(decision.move);
    }
  }
}

TEST(Analyst, AModelsChoiceLeadsAndItsLinesAreLegalInEveryGame) {
  const Interrupt never;
  for (const Game& game : {Game::othello(6), Game::reversi(6), Game::royal(3, 7)}) {
    for (const int simulations : {0, 100}) {
      PlayerSpec spec = testing::BlankModel(6, simulations).spec;
      spec.model.game = game;
      Analyst analyst(spec, {.game = game}, never);
      std::size_t longest = 0;
      for (Table table{Position(game)}; !table.position().is_over();) {
        const Decision decision = analyst.player().decide_one(table, 0);
        const std::vector<Candidate> moves = analyst.best_moves(table, decision, 3);
        ASSERT_EQ(moves.at(0).move, decision.move);
        for (const Candidate& candidate : moves) {
          EXPECT_NO_THROW(end_of_line(table, candidate)) << game.name();
          EXPECT_LE(std::abs(candidate.value.value_or(2)), 1);
          longest = std::max(longest, candidate.line.size());
        }
        EXPECT_EQ(analyst.loss(table, decision, decision.move).value().value(), 0);
        table.play(decision.move);
      }
      EXPECT_GE(longest, 2) << game.name();
    }
  }
}

TEST(Analyst, APlayerThatDoesNotJudgeGivesItsMoveAlone) {
  const Interrupt never;
  Analyst analyst(PlayerSpec::parse("greedy"), {}, never);
  const Table table{Position()};
  const Decision decision = analyst.player().decide_one(table, 0);
  const std::vector<Candidate> moves = analyst.best_moves(table, decision, 3);
  ASSERT_EQ(moves.size(), 1);
  EXPECT_FALSE(moves[0].value);
  EXPECT_FALSE(analyst.loss(table, decision, decision.move));
}

}  // namespace
}  // namespace outflank
