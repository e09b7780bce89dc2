#include <gmock/gmock.h>

#include "tests/cli/json_lines.h"

namespace outflank::cli {
namespace {

using ::testing::HasSubstr;

testing::ProgramResult tune_depth(const std::filesystem::path& folder, int games,
                                  const std::vector<std::string>& more = {}) {
  std::vector<std::string> words = {
      "tune",    "alphabeta:depth=1",   "--vary", "depth=1,4",     "--size", "6",
      "--games", std::to_string(games), "--dir",  folder.string(), "--json"};
  words.insert(words.end(), more.begin(), more.end());
  return testing::run_outflank(words);
}

TEST(TuneCommand, LearnsThatDeeperIsBetterAndDrawsTheWay) {
  const testing::TempDir folder;
  const nlohmann::json result = json_lines(tune_depth(folder / "a", 800)).at(0);
  EXPECT_EQ(result["games"], 800);
  EXPECT_GE(result["values"]["depth"], 3);
  EXPECT_EQ(result["player"], "alphabeta:depth=" + std::to_string(result["values"]["depth"].get<int>()));
  EXPECT_THAT(read_file(folder / "a/report.html"), HasSubstr("After 800 games"));
}

TEST(TuneCommand, ResumingOnOtherThreadsAfterATornLineGivesTheSameValues) {
  const testing::TempDir folder;
  const auto last_line = [&](const std::string& name) {
    const std::string steps = read_file(folder / name / "steps.jsonl");
    return steps.substr(steps.rfind('\n', steps.size() - 2));
  };
  ASSERT_EQ(tune_depth(folder / "whole", 100, {"--threads", "1"}).status, 0);
  ASSERT_EQ(tune_depth(folder / "parts", 42, {"--threads", "2"}).status, 0);
  append_to_file(folder / "parts/steps.jsonl", R"({"step":3,"gam)");
  ASSERT_EQ(tune_depth(folder / "parts", 100, {"--threads", "2"}).status, 0);
  EXPECT_EQ(last_line("parts"), last_line("whole"));
  EXPECT_EQ(json_lines(tune_depth(folder / "parts", 50)).at(0)["games"], 100);
}

TEST(TuneCommand, VariesTheConstantsOfAModelsSearch) {
  const testing::TempDir folder;
  const std::string player =
      json_lines(testing::run_outflank({"tune", "model:nodes=200,path=pretrained", "--vary",
                                        "static_sigmas=0.2,1", "--vary", "reduction_scale=1,2", "--games",
                                        "4", "--dir", (folder / "a").string(), "--json"}))
          .at(0)["player"];
  EXPECT_THAT(player, ::testing::ContainsRegex("nodes=200,.*reduction_scale=1\\.[0-9]+,.*path=pretrained"));
  EXPECT_EQ(testing::run_outflank({"analyze", player, "--moves", "f5"}).status, 0);
}

TEST(TuneCommand, RefusesWrongRangesAndOthersDirectories) {
  const testing::TempDir folder;
  const auto expect_refusal = [](const testing::ProgramResult& result, const std::string& reason) {
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(reason));
  };
  for (const auto& [range, reason] :
       std::map<std::string, std::string>{{"seconds=1", "OPTION=LOW,HIGH"},
                                          {"seconds=2,1", "less than HIGH"},
                                          {"seconds=-1,1", "from 0 to"},
                                          {"second=1,2", "did you mean 'seconds'"},
                                          {"depth=2,3", "varied twice"}})
    expect_refusal(tune_depth(folder / "a", 2, {"--vary", range}), reason);
  EXPECT_FALSE(std::filesystem::exists(folder / "a"));

  ASSERT_EQ(tune_depth(folder / "a", 2).status, 0);
  expect_refusal(tune_depth(folder / "a", 4, {"--seed", "9"}), "holds a tuning with seed");
  expect_refusal(tune_depth(folder / "a/..", 2), "holds no tuning");
}

}  // namespace
}  // namespace outflank::cli
