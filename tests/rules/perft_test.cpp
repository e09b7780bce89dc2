#include "rules/perft.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <vector>

#include "common/random.h"

namespace outflank::inline rules {
namespace {

void expect_perft_counts(int size, const std::vector<std::uint64_t>& counts) {
  for (int depth = 0; depth < counts.size(); ++depth) {
    EXPECT_EQ(perft(Position(size), depth), counts[depth]) << "depth " << depth;
  }
}

// The same count through Position, which uses no vector code.
std::uint64_t plain_perft(const Position& position, int depth) {
  if (depth == 0 || position.is_over()) return 1;
  if (position.must_pass()) return plain_perft(position.after(kPass), depth - 1);
  std::uint64_t leaves = 0;
  for (const Move move : position.legal_moves()) leaves += plain_perft(position.after(move), depth - 1);
  return leaves;
}

TEST(Perft, GivesAartBiksCountsOn8x8) {
  expect_perft_counts(8, {1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284});
}

// Edax leaves out the games that have ended, of which there are 108 by depth 10.
TEST(Perft, GivesEdaxsCountsOn6x6) {
  expect_perft_counts(6, {1, 4, 12, 56, 244, 1364, 7604, 47740, 308716, 2114912, 14976684 + 108});
}

TEST(Perft, CountsEveryGameOf4x4) {
  EXPECT_EQ(perft(Position(4), 12), 57436);
  EXPECT_EQ(perft(Position(4), 20), 60060);
  EXPECT_EQ(perft(Position(4), 40), 60060);
}

TEST(Perft, ThreadsGiveTheSameCounts) {
  EXPECT_EQ(perft(Position(8), 1, 3), 4);
  EXPECT_EQ(perft(Position(8), 9, 3), 3005288);
  EXPECT_EQ(perft(Position(4), 20, 64), 60060);  // splits so deep that it meets passes and finished games
}

TEST(Perft, EveryVectorTargetAgreesWithThePlainRulesThroughWholeGames) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    Random random(target);
    for (const int size : {4, 6, 8, 8, 8, 8, 8, 8, 10}) {
      for (Position position(size); !position.is_over();) {
        const int depth = size <= 8 ? 3 : 2;
        EXPECT_EQ(perft(position, depth), plain_perft(position, depth)) << hwy::TargetName(target);
        const std::vector<Move> moves = position.legal_moves();
        position.play(moves.empty() ? kPass : moves[random.below(moves.size())]);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace outflank::inline rules
