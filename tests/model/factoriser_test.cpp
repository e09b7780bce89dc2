#include "model/pattern/learning/factoriser.h"

#include <gmock/gmock.h>

#include "model/pattern/patterns.h"

namespace outflank::model {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FloatNear;

// A field of three digits after two rows of another, with its first digit and its last two as factors.
TEST(Factoriser, MovesEveryRowThatSharesAFactorWithATouchedOne) {
  constexpr std::size_t kWidth = 32;
  constexpr int kFirst = 2;
  const SparseFeatures::Field field{kFirst, 27, {{9}, {3, 1}}};
  ASSERT_EQ(Factoriser::count_rows({&field, 1}), 3 + 9);
  std::vector<float> table((kFirst + 27) * kWidth);
  std::vector<float> gradients(12 * kWidth);
  std::vector<float> moments(12);
  Factoriser factoriser(field, gradients, moments);

  SparseGradient whole(kFirst + 27, kWidth);
  const std::int32_t touched = kFirst + 14;  // digits 1, 1, 2
  whole.add(std::array{0}, std::array{touched}, std::vector(kWidth, 2.0F));
  const SparseGradient::Rows gradient = whole.take(field);
  factoriser.add(gradient);
  factoriser.add(gradient);
  factoriser.apply(table, 0.25F);

  // A first RMSProp step is as long as the rate, whatever the gradient.
  for (int row = -kFirst; row < 27; ++row) {
    const int shared = row < 0 ? 0 : static_cast<int>(row / 9 == 1) + static_cast<int>(row % 9 == 5);
    EXPECT_THAT(std::span(table).subspan((kFirst + row) * kWidth, kWidth),
                Each(FloatNear(-0.25F * static_cast<float>(shared), 1e-6F)))
        << row;
  }
  EXPECT_THAT(moments, ElementsAre(0, 16, 0, 0, 0, 0, 0, 0, 16, 0, 0, 0));
  EXPECT_THAT(gradients, Each(0));

  factoriser.add(gradient);
  factoriser.apply(table, 10);
  EXPECT_EQ(table[touched * kWidth], -kLargestEmbedding);
  // Its moments forget as much as a row's do in the steps between two of its own.
  EXPECT_NEAR(moments[1], std::lerp(4, 16, std::pow(kRowMomentDecay, Factoriser::kStepsPerUpdate)), 0.05);
}

TEST(Factoriser, TheEdgeWithoutItsNeighboursIsAFactor) {
  EXPECT_THAT(PatternSet(8).patterns()[0].factors[0], ElementsAre(19683, 6561, 2187, 729, 243, 81, 27, 9));
}

TEST(Factoriser, OnEveryBoardAFactorHasSomeOfItsPatternsDigits) {
  for (int size = 4; size <= kMaxSize; size += 2) {
    const PatternSet set(size);
    for (const PatternSet::Pattern& pattern : set.patterns()) {
      for (const std::vector<int>& factor : pattern.factors) {
        EXPECT_GT(factor.size(), 0) << size;
        EXPECT_LT(factor.size(), pattern.digits.size()) << size;
      }
    }
  }
}

}  // namespace
}  // namespace outflank::model
