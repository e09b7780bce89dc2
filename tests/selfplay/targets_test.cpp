#include "selfplay/targets.h"

#include <gtest/gtest.h>

#include <sstream>

namespace outflank::selfplay {
namespace {

using Plain = Othello<Bits64>;
const Plain kPlainRules{Game()};
const model::ValueScale kHalfMargin = {64, false, 0.5F};

// Plays the moves, and then the lowest action to the end. Every search finds `values`.
template <class Rules>
SelfPlayGame<Rules> finished_game(const Rules& rules, const std::string& moves, const mcts::Values& values,
                                  const SelfPlayOptions& options, const Game& played = {}) {
  SelfPlayGame<Rules> game(rules, Position(played), Random());
  const std::vector<float> policy(256, 0.1F);
  std::istringstream words(moves);
  for (std::string name; !game.state.is_over();) {
    const int action = words >> name ? bit_of(parse_move(name, rules.size()).value(), rules.size())
                                     : nth(game.state.legal, 0);
    game.play_searched_move(rules, action, values, policy);
  }
  alphabeta::Solver solver({.table_megabytes = 1});
  set_targets(game, rules, {rules.size() * rules.size(), false, 0.5F}, options, solver);
  return game;
}

TEST(Targets, KeepTheirOwnerAcrossAPass) {
  const auto game =
      finished_game(kPlainRules, "d3 c3 b3 b2 f5 a3 a1 c1 e3", {}, {.td_lambda = 1, .exact_empties = 0});
  ASSERT_EQ(game.plies[7].mover, kWhite);
  ASSERT_EQ(game.plies[8].mover, kWhite);
  const Position end = kPlainRules.position(game.state);
  ASSERT_NE(end.margin(kBlack), 0);
  for (const auto& ply : game.plies) {
    EXPECT_EQ(ply.example.value[0], kHalfMargin.value(end.score(ply.mover)));
    EXPECT_EQ(ply.example.outcome[0], ply.example.value[0]);
    EXPECT_EQ(ply.example.final_discs[0], end.squares_of<Bits64>(ply.mover));
    EXPECT_EQ(ply.example.final_discs[1], end.squares_of<Bits64>(other(ply.mover)));
  }
}

TEST(Targets, ADrawIsWorthZeroToBoth) {
  const auto game =
      finished_game(kPlainRules,
                    "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 c5 b6 d8 c6 c7 d2 b5 a5 a6 a7 g5 e3 b4 c8 g6 g4 c2 e8 "
                    "d1 f7 e2 g3 h4 f1 "
                    "e1 f2 g1 b1 f8 g8 b3 h3 b2 h5 b7 a3 a4 a1 a2 c1 h2 h1 g2 b8 a8 g7 h8 h7 h6",
                    {}, {.td_lambda = 1, .exact_empties = 12});
  ASSERT_EQ(count(game.state.board.mover), 32);
  for (const auto& ply : game.plies) EXPECT_EQ(ply.example.value[0], 0);
}

TEST(Targets, AWipeOutTakesTheBoardAndTdLambdaMixesInTheSearch) {
  const auto game =
      finished_game(kPlainRules, "d3 c3 b3 d2 e1 d6 d7 e3 f4", {kBlack, 0.2F}, {.td_lambda = 0.5F});
  ASSERT_EQ(game.plies.size(), 9);
  const float win = kHalfMargin.value(Score{64});
  EXPECT_FLOAT_EQ(game.plies[8].example.value[0], 0.1F + win / 2);
  EXPECT_FLOAT_EQ(game.plies[7].example.value[0], -(0.15F + win / 4));
  EXPECT_EQ(game.plies[7].example.outcome[0], -win);
  EXPECT_EQ(game.plies[7].example.final_discs[0], 0);
}

TEST(Targets, LatePositionsTakeTheSolversValueWithReversisSupply) {
  const Reversi<Bits64> rules(Game::reversi(6));
  const auto game = finished_game(rules, "", {}, {.td_lambda = 0, .exact_empties = 8}, Game::reversi(6));
  Position position(Game::reversi(6));
  for (const auto& ply : game.plies) {
    if (position.must_pass()) position.play(kPass);
    const float expected =
        position.empties() <= 8
            ? model::ValueScale{36, false, 0.5F}.value(Score{alphabeta::Solver().score(position)})
            : 0;
    EXPECT_EQ(ply.example.value[0], expected) << position.empties();
    position.play(square_of(ply.move, 6));
  }
}

TEST(Targets, RoyalsAreForEverySeatFromTheMoverOn) {
  const Royal<Bits256> rules(Game::royal(5));
  const auto game = finished_game(rules, "", {}, {.td_lambda = 1}, Game::royal(5));
  for (const auto& ply : game.plies) {
    for (int step = 0; step < 5; ++step) {
      const Seat seat = (ply.mover + step) % 5;
      EXPECT_EQ(ply.example.value[step],
                (model::ValueScale{81, false, 0.5F}.value(rules.score(game.state, seat))));
      EXPECT_TRUE(ply.example.final_discs[step] == game.state.discs(seat));
    }
  }
}

}  // namespace
}  // namespace outflank::selfplay
