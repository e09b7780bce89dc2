#include "alphabeta/search/searcher.h"

#include <gtest/gtest.h>

#include <csignal>

#include "alphabeta/search/evaluation.h"
#include "alphabeta/search/network_guide.h"
#include "alphabeta/solver/solver.h"
#include "rules/variants.h"
#include "tests/alphabeta/networks.h"
#include "tests/alphabeta/support.h"

namespace outflank::alphabeta {
namespace {

const Interrupt kNeverRaised;

Position after_moves(std::string_view moves) {
  Position position;
  for (std::size_t at = 0; at < moves.size(); at += 2) position.play(*parse_move(moves.substr(at, 2), 8));
  return position;
}

// A random game's position in which the side to move can place a disc.
Position playable_position(const Game& game, int empties, Random& random) {
  while (true) {
    Position position(game);
    while (position.empties() > empties && !position.is_over()) position.play(random_move(position, random));
    if (position.can_place()) return position;
  }
}

// Textbook minimax over the network's evaluation, on Positions. It shares no search code with the Searcher.
template <class Rules>
class Minimax {
 public:
  explicit Minimax(const model::Model& model)
      : rules_(model.game), evaluation_(model.quantised, calibrate(model)) {}

  int value(const Position& position, int depth) {
    if (position.is_over()) {
      wipe_outs += position.discs(position.to_move()) == 0 ? 1 : 0;
      return kDisc * position.margin(position.to_move());
    }
    if (position.must_pass()) {
      ++passes;
      return -value(position.after(kPass), depth);
    }
    if (depth == 0) return evaluation_.margin(rules_.state(position));
    int best = INT_MIN;
    for (const Move move : position.legal_moves())
      best = std::max(best, -value(position.after(move), depth - 1));
    return best;
  }

  int passes = 0;
  int wipe_outs = 0;

 private:
  Rules rules_;
  NetworkEvaluation<Rules> evaluation_;
};

template <class Rules>
void expect_minimax(Minimax<Rules>& minimax, Searcher& searcher, const Position& position, int depth) {
  const SearchResult result = searcher.search(position, {.depth = depth, .lines = 3});
  ASSERT_EQ(result.lines.size(), std::min<std::size_t>(3, position.legal_moves().size()));
  EXPECT_EQ(result.lines[0].discs * kDisc, minimax.value(position, depth)) << position.diagram();
  for (const Line& line : result.lines)
    EXPECT_EQ(line.discs * kDisc, -minimax.value(position.after(line.move), depth - 1));
}

TEST(Searcher, WithoutPruningItIsMinimax) {
  const model::Model model = random_model(Game::othello(8));
  Minimax<Othello<Bits64>> minimax(model);
  Searcher searcher(model, {.selective = false}, kNeverRaised);
  Random random(1);
  for (int empties = 56; empties > 0; empties -= empties > 12 ? 11 : 1)
    expect_minimax(minimax, searcher, playable_position(model.game, empties, random), empties > 12 ? 3 : 5);
  expect_minimax(minimax, searcher, after_moves("e6f4e3f6g5d6"), 4);
  EXPECT_GT(minimax.passes, 0);
  EXPECT_GT(minimax.wipe_outs, 0);
}

TEST(Searcher, WithoutPruningItIsMinimaxInOtherGames) {
  Random random(2);
  const model::Model wide = random_model(Game::othello(10));
  Minimax<Othello<Bits256>> wide_minimax(wide);
  Searcher wide_searcher(wide, {.selective = false}, kNeverRaised);
  for (const int empties : {90, 12, 6})
    expect_minimax(wide_minimax, wide_searcher, playable_position(wide.game, empties, random), 3);

  const model::Model reversi = random_model(Game::reversi(6));
  Minimax<Reversi<Bits64>> minimax(reversi);
  Searcher searcher(reversi, {.selective = false}, kNeverRaised);
  for (const int empties : {36, 34, 20, 7, 4})
    expect_minimax(minimax, searcher, playable_position(reversi.game, empties, random), 4);
}

TEST(Searcher, ThreadsFindMinimaxToo) {
  const model::Model model = random_model(Game::othello(6));
  Minimax<Othello<Bits64>> minimax(model);
  Searcher searcher(model, {.selective = false, .threads = 3}, kNeverRaised);
  Random random(3);
  for (const int empties : {31, 10})
    expect_minimax(minimax, searcher, playable_position(model.game, empties, random), 6);
}

// Follows every line of Black's, and checks each of White's moves.
void expect_perfect_replies(Searcher& searcher, const Position& position) {
  if (position.is_over()) return;
  if (position.to_move() == kBlack || position.must_pass()) {
    for (const Move move : choices(position)) expect_perfect_replies(searcher, position.after(move));
    return;
  }
  const SearchResult result = searcher.search(position, {.depth = 4});
  const Position next = position.after(result.lines[0].move);
  EXPECT_TRUE(result.exact);
  EXPECT_EQ(result.lines[0].discs, plain_score(position));
  EXPECT_EQ(result.lines[0].discs, -plain_score(next));
  expect_perfect_replies(searcher, next);
}

TEST(Searcher, PlaysPerfectlyOn4x4) {
  Searcher searcher(random_model(Game::othello(4)), {}, kNeverRaised);
  expect_perfect_replies(searcher, Position(4));
}

TEST(Searcher, WidensUntilItIsExact) {
  Random random(4);
  Solver solver;
  for (const Game& game : {Game::othello(8), Game::reversi(), Game::othello(10)}) {
    Searcher searcher(random_model(game), {.threads = game.size == 8 ? 2 : 1}, kNeverRaised);
    const Position position = playable_position(game, game.size == 8 ? 14 : 9, random);
    const SearchResult result = searcher.search(position, {.lines = 3});
    EXPECT_TRUE(result.exact);
    EXPECT_EQ(result.confidence, 100);

    std::vector<int> scores;
    for (const Move move : position.legal_moves()) scores.push_back(-solver.score(position.after(move)));
    std::ranges::sort(scores, std::ranges::greater());
    for (int rank = 0; const Line& line : result.lines) {
      EXPECT_EQ(line.discs, scores[rank++]);
      Position end = position.after(line.move);
      for (const Move move : line.continuation) end.play(move);
      EXPECT_TRUE(end.is_over());
      EXPECT_EQ(end.margin(position.to_move()), line.discs);
    }
  }
}

TEST(Searcher, LinesAreLegalAndIterationsDeepen) {
  const model::Model model = random_model(Game::othello(8));
  Searcher searcher(model, {}, kNeverRaised);
  Random random(5);
  for (const int empties : {50, 30, 17}) {
    const Position position = playable_position(model.game, empties, random);
    int depth = 0;
    searcher.search(position, {.depth = 7, .lines = 2}, [&](const SearchResult& result) {
      EXPECT_EQ(result.depth, ++depth);
      for (const Line& line : result.lines) {
        Position end = position.after(line.move);
        for (const Move move : line.continuation) EXPECT_NO_THROW(end.play(move));
      }
    });
    EXPECT_EQ(depth, 7);
  }
}

TEST(Searcher, StopsAtItsLimitsWithAMove) {
  const model::Model model = random_model(Game::othello(8));
  Interrupt interrupt;
  Searcher searcher(model, {}, interrupt);
  Random random(6);
  for (const int empties : {45, 19}) {
    const Position position = playable_position(model.game, empties, random);
    const SearchResult counted = searcher.search(position, {.nodes = 20'000});
    EXPECT_GE(counted.nodes, 19'800);
    EXPECT_LE(counted.nodes, 20'000);
    EXPECT_TRUE(position.is_legal(searcher.search(position, {.seconds = 1e-6}).lines.at(0).move));
  }
  interrupt.raise(SIGINT);
  const SearchResult hasty = searcher.search(Position(), {});
  EXPECT_EQ(hasty.depth, 1);
  EXPECT_TRUE(Position().is_legal(hasty.lines.at(0).move));
}

// Any change to the search changes this. One that is meant must pass an SPRT first: see docs/search.md.
TEST(Searcher, NodeCountSignature) {
  const model::Model model = random_model(Game::othello(8));
  Searcher searcher(model, {}, kNeverRaised);
  const auto signature = [&] {
    Random random(7);
    std::int64_t nodes = 0;
    searcher.clear();
    for (const int empties : {55, 40, 25, 18, 13})
      nodes += searcher.search(playable_position(model.game, empties, random), {.depth = 9}).nodes;
    return nodes;
  };
  EXPECT_EQ(signature(), 201397);
  EXPECT_EQ(signature(), signature());
}

TEST(Solver, GuidesChangeNoScore) {
  Random random(8);
  Solver plain;
  for (const Game& game : {Game::othello(8), Game::reversi(), Game::othello(10)}) {
    Solver guided({.threads = 2, .guides = network_guides(random_model(game))});
    for (const int empties : {game.size == 8 ? 14 : 12, 10}) {
      const Position position = playable_position(game, empties, random);
      const Solution solution = guided.solve(position);
      EXPECT_EQ(solution.score, plain.score(position));
      EXPECT_EQ(solution.score, -plain.score(position.after(solution.move)));
    }
  }
}

}  // namespace
}  // namespace outflank::alphabeta
