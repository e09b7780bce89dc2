#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "common/tensor_file.h"
#include "tests/support/background.h"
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
  // White wins 4x4 by ten discs, of sixteen.
  const std::span<const float> values = file.tensors.at("value").as();
  EXPECT_NEAR(values[0], -10.0 / 16, 1e-5);
  EXPECT_NEAR(values[2], 10.0 / 16, 1e-5);
  EXPECT_THAT(file.tensors.at("ownership_weight").as(), ::testing::Each(0));  // the game is unfinished
}

TEST(Label, GoesOnAfterAnInterruptAndRefusesToMixWork) {
  const testing::TempDir folder;
  std::string games;
  for (int game = 0; game < 400; ++game) games += "f5d6c3d3c4f4f6f3e6e7\n";
  write_file(folder / "games.txt", games);
  write_file(folder / "other.txt", "d3c3\n");
  const auto command = [&](const std::string& player, const std::string& input, const std::string& output) {
    return std::vector<std::string>{"label", player,     folder / input, "--threads",
                                    "1",     "--output", folder / output};
  };
  const std::string player = "alphabeta:depth=5";
  const auto journal = folder / "parts.safetensors.unfinished";
  testing::Background first(command(player, "games.txt", "parts.safetensors"));
  ASSERT_TRUE(first.wait_until([&] { return std::filesystem::exists(journal); }));
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  first.signal(SIGINT);
  ASSERT_EQ(first.finish().status, 130);

  EXPECT_THAT(testing::run_outflank(command("alphabeta:depth=1", "games.txt", "parts.safetensors")).err,
              ::testing::HasSubstr("unfinished labels for another player"));
  if (std::filesystem::file_size(journal) > 400) {  // it has rows, unless the machine is very busy
    EXPECT_THAT(testing::run_outflank(command(player, "other.txt", "parts.safetensors")).err,
                ::testing::HasSubstr("unfinished labels for another input"));
  }
  for (const char* const output : {"parts.safetensors", "whole.safetensors"})
    ASSERT_EQ(testing::run_outflank(command(player, "games.txt", output)).status, 0);
  EXPECT_TRUE(read_file(folder / "parts.safetensors") == read_file(folder / "whole.safetensors"));
  EXPECT_EQ(TensorFile::load(folder / "parts.safetensors").tensors.at("board").shape[0], 4400);
  EXPECT_FALSE(std::filesystem::exists(journal));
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
