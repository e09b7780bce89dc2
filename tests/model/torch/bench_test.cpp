#include <gmock/gmock.h>

#include "tests/cli/json_lines.h"
#include "tests/model/support.h"

namespace outflank::model {
namespace {

testing::ProgramResult run_bench(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "bench");
  for (const char* const word :
       {"--json", "--threads=1", "--seconds=0.001", "--device=cpu", "--set=model.blocks=1",
        "--set=model.channels=4", "--set=selfplay.games_per_thread=4", "--set=selfplay.exact_empties=0",
        "--set=learner.batch_size=16"})
    arguments.emplace_back(word);
  return testing::run_outflank(arguments);
}

std::map<std::string, nlohmann::json> measurements_of(const testing::ProgramResult& result) {
  std::map<std::string, nlohmann::json> by_name;
  for (const nlohmann::json& line : cli::json_lines(result)) by_name[line.at("name")] = line;
  return by_name;
}

TEST(Bench, GivesEachMeasurementItsRateAndUnitAndAnyBaseline) {
  const auto lines = measurements_of(run_bench({"--size=4"}));
  for (const auto& [name, unit] : std::map<std::string, std::string>{{"selfplay_pattern", "simulations/s"},
                                                                     {"selfplay_resnet", "simulations/s"},
                                                                     {"learner_pattern", "examples/s"},
                                                                     {"learner_resnet", "examples/s"},
                                                                     {"search_pattern", "simulations/s"},
                                                                     {"evaluator_pattern", "evaluations/s"},
                                                                     {"alphabeta_pattern", "nodes/s"},
                                                                     {"perft", "leaves/s"}}) {
    SCOPED_TRACE(name);
    const nlohmann::json& line = lines.at(name);
    EXPECT_GT(line.at("rate").get<double>(), 0);
    EXPECT_EQ(line.at("unit"), unit);
    EXPECT_EQ(line.at("threads"), 1);
    EXPECT_EQ(line.at("device"), "cpu");
    EXPECT_EQ(line.value("baseline_rate", 0.0) > 0,
              name.starts_with("selfplay") || name.starts_with("evaluator"));
  }
}

TEST(Bench, TakesItsGameFromAModelAndLeavesOutNetworksThatCannotPlayIt) {
  const testing::TempDir folder;
  const std::string file = folder / "royal.safetensors";
  Weights::initial(Game::royal(2, 5), kSmallResnet, Random()).file.save(file);
  const auto lines = measurements_of(run_bench({"--model", file}));
  EXPECT_TRUE(lines.contains("selfplay_resnet"));
  EXPECT_FALSE(lines.contains("selfplay_pattern"));
  EXPECT_EQ(measurements_of(run_bench({"perft", "--model", file})).size(), 1);

  for (const auto& [wrong, message] : {std::pair{"selfplay_pattern", "must be resnet"},
                                       {"speed", "unknown measurement"},
                                       {"--size=9", "is for 5x5 royal"}}) {
    const testing::ProgramResult refused = run_bench({wrong, "--model", file});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, ::testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace outflank::model
