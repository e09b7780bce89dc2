#include <gmock/gmock.h>

#include <cmath>

#include "common/tensor_file.h"
#include "tests/support/program.h"

namespace outflank::cli {
namespace {

TEST(Label, GivesEachPositionThePlayersTargetsOnAnyNumberOfThreads) {
  const testing::TempDir folder;
  for (const std::string threads : {"1", "3"}) {
    const testing::ProgramResult outcome =
        testing::run_outflank({"label", "perfect", "-", "--size", "4", "--threads", threads, "--output",
                               folder / (threads + ".safetensors")},
                              "b1a1\n");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }
  EXPECT_EQ(read_file(folder / "1.safetensors"), read_file(folder / "3.safetensors"));
  const TensorFile file = TensorFile::load(folder / "1.safetensors");
  EXPECT_THAT(file.tensors.at("board").shape, ::testing::ElementsAre(3, 3, 4, 4));
  // White wins 4x4 by ten discs, and five discs there make a value of tanh(1).
  const std::span<const float> values = file.tensors.at("value").as();
  EXPECT_NEAR(values[0], -std::tanh(2), 1e-5);
  EXPECT_NEAR(values[2], std::tanh(2), 1e-5);
}

TEST(Label, RefusesAPlayerWithoutValuesAndLeavesNoFile) {
  const testing::TempDir folder;
  const testing::ProgramResult outcome =
      testing::run_outflank({"label", "random", "-", "--output", folder / "a.safetensors"}, "f5\n");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("does not give the values"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace outflank::cli
