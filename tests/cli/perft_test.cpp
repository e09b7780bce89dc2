#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace outflank::cli {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

TEST(PerftCommand, PrintsEachDepthAsATableOrAsJson) {
  EXPECT_THAT(testing::run_outflank({"perft", "5"}).out, ContainsRegex("depth +leaves.* 4 +244 .* 5 +1396 "));
  const testing::ProgramResult outcome =
      testing::run_outflank({"perft", "5", "--size", "6", "--threads", "2", "--json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr(R"({"depth":1,"leaves":4,)"));
  EXPECT_THAT(outcome.out, HasSubstr(R"({"depth":5,"leaves":1364,)"));
}

TEST(PerftCommand, RefusesABadDepthOrSize) {
  for (const testing::ProgramResult& outcome :
       {testing::run_outflank({"perft", "0"}), testing::run_outflank({"perft", "x"}),
        testing::run_outflank({"perft", "3", "--size", "7"})}) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
  }
}

}  // namespace
}  // namespace outflank::cli
