#include "alphabeta/baseline/baseline.h"

#include <gtest/gtest.h>

#include <csignal>

#include "alphabeta/baseline/midgame.h"
#include "alphabeta/solver/solver.h"
#include "tests/alphabeta/support.h"

namespace outflank::alphabeta {
namespace {

// A hash of every move and score of the baseline's game against itself, after four random moves.
std::uint64_t signature(int size, int depth) {
  Random random(100 * size + depth);
  Baseline baseline({.depth = depth});
  std::uint64_t hash = 0;
  for (Position position = random_position(size, size * size - 8, random); !position.is_over();) {
    const BaselineChoice choice = baseline.choose(position);
    hash = Random(hash).fork(choice.move).fork(static_cast<int>(choice.score * kDisc)).next();
    position.play(choice.move);
  }
  return hash;
}

// Published results are quoted against this play. If this fails, undo the change; never update the numbers.
TEST(Baseline, PlayIsFixed) {
  struct Pin {
    int size;
    int depth;
    std::uint64_t signature;
  };
  for (const Pin& pin : std::vector<Pin>{{8, 1, 0x3f1fdc46199700ef},
                                         {8, 2, 0xe18896670638e480},
                                         {8, 3, 0xc293b30b9444e7b6},
                                         {8, 4, 0x434d421c668e205b},
                                         {8, 5, 0x878c9b52cf67292a},
                                         {8, 6, 0x1f7a55a54a7dca8b},
                                         {8, 7, 0x04197061d379e31e},
                                         {8, 8, 0x05654b00d9d73adf},
                                         {4, 2, 0x7b962ef2a55de53a},
                                         {6, 4, 0x5b329fb3114e868a},
                                         {10, 4, 0xb30ffd939f9a46dc},
                                         {12, 3, 0x9b5e99ccd9978110},
                                         {14, 2, 0x5390fce944ce16bc},
                                         {16, 2, 0xae21d3857073194b}}) {
    EXPECT_EQ(signature(pin.size, pin.depth), pin.signature)
        << "size " << pin.size << ", depth " << pin.depth;
  }
}

int plain_minimax(const Position& position, int depth) {
  if (position.is_over()) {
    const int margin = position.margin(position.to_move());
    return kDisc * margin + (margin == 0 ? 0 : margin > 0 ? kWin : -kWin);
  }
  if (position.must_pass()) return -plain_minimax(position.after(kPass), depth);
  if (depth == 0) {
    const Geometry<Bits64>& geometry = Geometry<Bits64>::of(position.size());
    const Board<Bits64> board = position.board<Bits64>();
    return evaluate(board, legal_moves(board, geometry.area), legal_moves(after_pass(board), geometry.area),
                    geometry);
  }
  int best = -kInfinity;
  for (const Move move : position.legal_moves())
    best = std::max(best, -plain_minimax(position.after(move), depth - 1));
  return best;
}

TEST(Baseline, ItsSearchGivesMinimaxValuesWhateverTheTableHolds) {
  TranspositionTable table(1 << 16);
  Team team;
  MidgameSearch<Bits64> search(6, table, team.thread(0));
  Random random(5);
  for (int game = 0; game < 3; ++game) {
    for (Position position(6); !position.is_over(); position.play(random_move(position, random))) {
      for (const int depth : {3, 4, 2}) {
        EXPECT_EQ(search.value(position.board<Bits64>(), depth), plain_minimax(position, depth));
      }
    }
  }
}

TEST(Baseline, EarlierSearchesDoNotChangeItsChoice) {
  Baseline used({.depth = 5});
  Random random(6);
  for (Position position(8); !position.is_over(); position.play(random_move(position, random))) {
    const BaselineChoice fresh = Baseline({.depth = 5}).choose(position);
    const BaselineChoice choice = used.choose(position);
    EXPECT_EQ(choice.move, fresh.move);
    EXPECT_EQ(choice.score, fresh.score);
  }
}

TEST(Baseline, IsExactFromTwiceItsDepth) {
  Solver solver;
  Random random(7);
  for (const int size : {4, 6, 8, 10, 16}) {
    for (int depth = 1; depth <= 5; ++depth) {
      Baseline baseline({.depth = depth});
      for (Position position = random_position(size, 2 * depth + 1, random); !position.is_over();) {
        const BaselineChoice choice = baseline.choose(position);
        EXPECT_EQ(choice.exact, position.empties() <= 2 * depth);
        const Position next = position.after(choice.move);
        if (choice.exact) {
          EXPECT_EQ(choice.score, solver.score(position));
          EXPECT_EQ(choice.score, -solver.score(next));
        }
        position = next;
      }
    }
  }
}

TEST(Baseline, BeatsRandomPlayOnEverySize) {
  Baseline baseline({.depth = 2});
  Random random(8);
  for (int size = 6; size <= 16; size += 2) {
    for (const Seat seat : {kBlack, kWhite}) {
      Position position(size);
      while (!position.is_over()) {
        position.play(position.to_move() == seat ? baseline.choose(position).move
                                                 : random_move(position, random));
      }
      EXPECT_GT(position.margin(seat), 0) << "size " << size;
    }
  }
}

TEST(Baseline, AClockOrAnInterruptEndsASearchThatWouldNeverFinish) {
  Interrupt interrupt;
  interrupt.raise(SIGINT);
  for (const BaselineOptions& options : {BaselineOptions{.seconds = 0.01},
                                         {.depth = 25, .interrupt = &interrupt},
                                         {.depth = 200, .interrupt = &interrupt}}) {
    for (const Position& start : {Position(8), Position(16)}) {
      const BaselineChoice choice = Baseline(options).choose(start);
      EXPECT_TRUE(start.is_legal(choice.move));
      EXPECT_FALSE(choice.exact);
    }
  }
}

TEST(Baseline, SolvesTheGameIfTheClockAllows) {
  const BaselineChoice choice = Baseline({.seconds = 1000}).choose(Position(4));
  EXPECT_TRUE(choice.exact);
  EXPECT_EQ(choice.score, -10);
}

TEST(Baseline, NeedsALimit) { EXPECT_THROW(Baseline(BaselineOptions{}), std::invalid_argument); }

}  // namespace
}  // namespace outflank::alphabeta
