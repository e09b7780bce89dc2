#include <gmock/gmock.h>

#include "cli/flags/output_flag.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace outflank::cli {
namespace {

std::string output_refusal(const std::filesystem::path& output, const Inputs& inputs = {}) {
  return testing::input_error([&] { open_output(output, inputs); });
}

TEST(Outputs, AreNeverAnInputUnderAnyName) {
  const testing::TempDir folder;
  write_file(folder / "model", "weights");
  std::filesystem::create_symlink(folder / "model", folder / "link");
  EXPECT_THAT(output_refusal(folder / "./model", {"", "pretrained", folder / "link"}),
              ::testing::HasSubstr("is also the input"));
  EXPECT_THAT(output_refusal(folder / "new", {folder / "./new"}), ::testing::HasSubstr("is also the input"));
  EXPECT_NO_THROW(open_output(folder / "model", {"", "pretrained"}));
  EXPECT_EQ(read_file(folder / "model"), "weights");
}

TEST(Outputs, AreNeverPartOfARun) {
  const testing::TempDir folder;
  std::filesystem::create_directories(folder / "run/checkpoints");
  std::filesystem::create_directory_symlink(folder / "run/checkpoints", folder / "link");
  EXPECT_NO_THROW(open_output(folder / "run/games.ggf", {}));
  write_file(folder / "run/run.json", "{}");
  for (const char* const name : {"run/games.ggf", "run/checkpoints/a.safetensors", "link/a.safetensors"})
    EXPECT_THAT(output_refusal(folder / name), ::testing::HasSubstr("is part of the run")) << name;
  for (const char* const name : {"run/report.html", "run/model.onnx", "run/../games.ggf"})
    EXPECT_NO_THROW(open_output(folder / name, {})) << name;
}

}  // namespace
}  // namespace outflank::cli
