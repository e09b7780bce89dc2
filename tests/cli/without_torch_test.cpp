#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace outflank::cli {
namespace {

TEST(WithoutTorch, TheCommandsThatNeedItSaySo) {
  for (const char* const command : {"train", "sweep", "export", "report", "bench"}) {
    const testing::ProgramResult outcome = testing::run_outflank({command, "quick", "--output", "a.onnx"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, ::testing::HasSubstr("needs LibTorch")) << command;
  }
}

}  // namespace
}  // namespace outflank::cli
