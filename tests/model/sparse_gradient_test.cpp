#include "model/pattern/learning/sparse_gradient.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <map>

namespace outflank::model {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::IsEmpty;

// Two fields, neither of which is a whole number of vectors long, and three sums that pick a row of each.
constexpr std::size_t kWidth = 64;
constexpr int kRows = 60;
constexpr std::array kPicked = {36, 37, 2, 59, 36, 59};

void expect_steps_on_the_touched_rows() {
  const SparseFeatures::Field first{0, 37};
  const SparseFeatures::Field second{37, 23};
  std::vector<float> addends;
  for (const float addend : {1.0F, -2.0F, 4.0F}) addends.insert(addends.end(), kWidth, addend);
  std::vector<float> table(kRows * kWidth);
  std::vector<float> moments(kRows);
  SparseGradient gradient(kRows, kWidth);

  gradient.add(std::array{1}, kPicked, addends);
  EXPECT_THAT(gradient.take(first).touched, IsEmpty());
  gradient.add(std::array{0}, kPicked, addends);
  const std::array taken = {gradient.take(first), gradient.take(second)};
  EXPECT_THAT(taken[0].touched, ElementsAre(2, 36));
  EXPECT_THAT(taken[1].touched, ElementsAre(37, 59));
  for (const SparseGradient::Rows& rows : taken) rows.apply(table, moments, 0.25F);
  EXPECT_THAT(taken[0].gradients, Each(0));
  EXPECT_THAT(gradient.take(second).touched, IsEmpty());

  // A first RMSProp step is as long as the rate, whatever the gradient.
  std::map<int, float> sums = {{2, -2}, {36, 5}, {37, 1}, {59, 2}};
  for (int row = 0; row < kRows; ++row) {
    const float step = sums[row] == 0 ? 0 : std::copysign(0.25F, -sums[row]);
    EXPECT_THAT(std::span(table).subspan(row * kWidth, kWidth), Each(FloatNear(step, 1e-6F))) << row;
    EXPECT_FLOAT_EQ(moments[row], sums[row] * sums[row]) << row;
  }
}

TEST(SparseGradient, MovesOnlyTheTouchedRowsOnEveryInstructionSet) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    expect_steps_on_the_touched_rows();
    hwy::SetSupportedTargetsForTest(0);
  }
}

}  // namespace
}  // namespace outflank::model
