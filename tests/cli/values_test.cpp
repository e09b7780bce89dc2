// A network whose opinion is known must give those discs through every face of the program.

#include <gmock/gmock.h>

#include "model/weights.h"
#include "tests/cli/json_lines.h"

namespace outflank::cli {
namespace {

// Whoever is to move is six discs ahead. So after any one move, the side that made it is six behind.
class KnownDiscs : public ::testing::TestWithParam<std::tuple<int, const char*>> {
 protected:
  KnownDiscs() {
    const auto [size, curve] = GetParam();
    model::Weights weights = model::Weights::initial(Game::othello(size), {.value_curve = curve}, Random());
    weights.file.metadata["value_gains"] = "1.5 1.5";
    std::ranges::fill(weights.file.tensors.at("value.weight").as(), 1e-6F);
    std::ranges::fill(weights.file.tensors.at("value.bias").as(),
                      static_cast<float>(6 / weights.scale().head_discs(0)));
    weights.file.save(folder_ / "known.safetensors");
  }

  [[nodiscard]] std::string player(const std::string& options) const {
    return "model:" + options + ",path=" + (folder_ / "known.safetensors").string();
  }

  [[nodiscard]] double analysed(const std::string& options) const {
    return json_lines(
               testing::run_outflank({"analyze", player(options), "--moves", "", "--threads", "1", "--json"}))
        .at(0)
        .at("discs");
  }

  testing::TempDir folder_;
};

TEST_P(KnownDiscs, InAnalysisUnderEverySearch) {
  EXPECT_NEAR(analysed("simulations=0"), 6, 0.15);
  EXPECT_NEAR(analysed("simulations=1"), -6, 0.15);
  EXPECT_NEAR(analysed("depth=1"), -6, 0.15);
  EXPECT_NEAR(analysed("depth=2,selective=false"), 6, 0.15);
}

TEST_P(KnownDiscs, InProtocolsAndRecords) {
  const auto number_after = [](const std::string& text, const std::string& mark) {
    return std::stod(text.substr(text.find('/', text.find(mark)) + 1));
  };
  for (const auto& [options, discs] : {std::pair("simulations=0", 6), {"depth=1", -6}}) {
    const std::string said =
        testing::run_outflank({"engine", player(options), "--protocol", "nboard"}, "go\n").out;
    EXPECT_NEAR(number_after(said, "==="), discs, 0.15) << said;
    const auto file = folder_ / (std::to_string(discs) + ".ggf");
    json_lines(
        testing::run_outflank({"eval", player(options), "--opponent", player(options), "--games", "2",
                               "--threads", "1", "--opening-plies", "0", "--save-games", file, "--json"}));
    EXPECT_NEAR(number_after(read_file(file), "]B["), discs, 0.15) << read_file(file);
  }
}

TEST_P(KnownDiscs, InLabels) {
  const auto output = folder_ / "labels.safetensors";
  const int size = std::get<0>(GetParam());
  const std::string first = move_name(Position(size).legal_moves().front(), size);
  ASSERT_EQ(
      testing::run_outflank({"label", player("simulations=0"), "-", "--output", output}, first + "\n").status,
      0);
  const TensorFile labels = TensorFile::load(output);
  EXPECT_EQ(labels.metadata.at("value_to_discs"), std::to_string(size * size) + " * value");
  EXPECT_NEAR(labels.tensors.at("value").as()[0] * static_cast<float>(size * size), 6, 0.15);
}

INSTANTIATE_TEST_SUITE_P(Each, KnownDiscs,
                         ::testing::Combine(::testing::Values(8, 12), ::testing::Values("linear", "tanh")));

}  // namespace
}  // namespace outflank::cli
