#include "model/exported_io.h"

#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/errors.h"

namespace outflank::model {
namespace {

// The start of 4x4 Othello, where b1, a2, d3 and c4 are legal.
struct ExportedOutputs : ::testing::Test {
  void read() {
    read_exported_outputs(Encoding(game), {policy.data(), {1, std::ssize(policy)}},
                          {value.data(), {1, std::ssize(value)}}, batch);
  }
  std::string refusal() {
    return testing::input_error([&] { read(); });
  }

  Game game = Game::othello(4);
  Batch batch = batch_of(game, std::vector{Position(game)});
  std::vector<float> policy = std::vector(16, 0.0F);
  std::vector<float> value = {0.25F, -0.25F};
};

TEST_F(ExportedOutputs, AreRenormalisedOverTheLegalMoves) {
  read();
  EXPECT_EQ(batch.priors(0)[3], 0.25F);
  policy[0] = 0.5F;
  policy[1] = 0.125F;
  policy[11] = 0.375F;
  read();
  EXPECT_THAT(std::vector(batch.priors(0).begin(), batch.priors(0).begin() + 4),
              ::testing::ElementsAre(0.25F, 0, 0.75F, 0));
  EXPECT_EQ(batch.value(0), 0.25F);
}

TEST_F(ExportedOutputs, MayHaveTheMoversValueAlone) {
  batch = batch_of(game, std::vector(2, Position(game)));
  policy.resize(32);
  for (const std::vector<std::int64_t>& shape : {std::vector<std::int64_t>{2}, {2, 1}}) {
    batch.value(1) = 0;
    read_exported_outputs(Encoding(game), {policy.data(), {2, 16}}, {value.data(), shape}, batch);
    EXPECT_EQ(batch.value(1), -0.25F);
  }
}

TEST_F(ExportedOutputs, AreRefusedWithTheReason) {
  value[0] = 12;
  EXPECT_EQ(refusal(), "the value holds 12, and must be from -1 to 1");
  value = {0, 0, 0};
  EXPECT_EQ(refusal(), "the value has the shape [1, 3], and for this batch it must be [1, 2]");
  policy[15] = std::nanf("");
  EXPECT_EQ(refusal(), "the policy holds NaN");
  policy[0] = -2;
  EXPECT_THAT(refusal(), ::testing::HasSubstr("not logits"));
}

}  // namespace
}  // namespace outflank::model
