#include "model/value_scale.h"

#include <gmock/gmock.h>

#include "tests/support/errors.h"

namespace outflank::model {
namespace {

TEST(ValueScale, GivesEveryMarginBackOnEveryBoard) {
  for (const int size : {4, 8, 16}) {
    for (const bool linear : {true, false}) {
      const ValueScale scale{size * size, linear};
      for (int margin = -scale.squares; margin <= scale.squares; ++margin)
        EXPECT_NEAR(scale.discs(scale.value(Score{margin}), size), margin, 0.01) << size << linear;
    }
  }
}

TEST(ValueScale, TheLinearOneIsTheMarginOverTheSquares) {
  EXPECT_EQ(ValueScale().value(Score{-16}), -0.25F);
  EXPECT_FLOAT_EQ(ValueScale{100}.value(2.5), 0.025F);
  EXPECT_EQ(ValueScale().value(1000.0), 1);
}

TEST(ValueScale, WithTheResultMixedInADrawIsZeroAndEveryWinIsWorthMore) {
  const ValueScale scale = {64, false, 0.5F};
  EXPECT_EQ(scale.value(Score{0}), 0);
  EXPECT_GT(scale.value(Score{2}), 0.5F);
  EXPECT_GT(scale.value(Score{40}), scale.value(Score{2}));
  EXPECT_EQ(scale.value(Score{-10}), -scale.value(Score{10}));
  EXPECT_FLOAT_EQ((ValueScale{81, false, 0}.value(Score{0, 4})), -0.5F);  // a quarter of the win
}

TEST(ValueScale, GainsRunFromTheEndOfTheGameToItsStart) {
  const ValueScale scale = {.gains = {1, 1.5F, 3}};
  for (const auto& [empties, discs] : {std::pair(0, 8), {16, 10}, {32, 12}, {64, 24}})
    EXPECT_NEAR(scale.discs(0.125F, empties), discs, 1e-5);
}

TEST(ValueScale, IsReadBackFromItsMetadataAndIsTheTanhWithoutAny) {
  const ValueScale scale = {64, false, 1, {1, 1.5F}};
  EXPECT_EQ(ValueScale::from_metadata(scale.metadata(), {}), scale);
  EXPECT_EQ(scale.metadata().at("value_to_discs"), "20 * atanh(value) * interp(empties / 64, value_gains)");
  EXPECT_EQ(ValueScale{36}.metadata().at("value_to_discs"), "36 * value");
  EXPECT_EQ(ValueScale::from_metadata({}, {}), (ValueScale{64, false}));
  for (const char* const gains : {"", "1", "1 x", "1 1 -2", "1 1 1e9"}) {
    EXPECT_THAT(testing::input_error([&] { ValueScale::from_metadata({{"value_gains", gains}}, {}); }),
                ::testing::HasSubstr("value_gains must be"));
  }
}

}  // namespace
}  // namespace outflank::model
