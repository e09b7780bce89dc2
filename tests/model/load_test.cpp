#include "model/load.h"

#include <gmock/gmock.h>

#include "common/files.h"
#include "model/pretrained.h"
#include "tests/model/support.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace outflank::model {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using testing::input_error;

TEST(Weights, BringTheirGameAndNetworkBackFromAFile) {
  const testing::TempDir folder;
  for (const auto& [game, type] :
       {std::pair{Game::reversi(6, false), "pattern"}, {Game::royal(2, 7, "c3 e3 e5 c5"), "resnet"}}) {
    Weights::initial(game, {}, Random()).file.save(folder / "weights.safetensors");
    const Weights loaded = Weights::load(folder / "weights.safetensors");
    EXPECT_EQ(loaded.game.name(), game.name());
    EXPECT_EQ(loaded.options.type, type);
  }
  EXPECT_THROW(ModelOptions{.type_given = true}.resolve(Game::royal(3)), InputError);
}

TEST(Weights, LoadFromMemoryAsFromAFile) {
  const testing::TempDir folder;
  const auto weights = lively_weights(Game::othello(6), kSmallResnet);
  weights->file.save(folder / "weights.safetensors");
  std::string bytes = weights->file.serialise();
  ASSERT_TRUE(bytes == read_file(folder / "weights.safetensors"));
  EXPECT_TRUE(Weights::parse(bytes, "mine").file.serialise() == bytes);

  EXPECT_THAT(input_error([&] { Weights::parse("", "mine"); }),
              AllOf(HasSubstr("mine"), HasSubstr("no whole header")));
  EXPECT_THAT(input_error([&] { Weights::parse(bytes.substr(0, bytes.size() - 1), "mine"); }),
              HasSubstr("cut off"));
  bytes.back() ^= 1;
  EXPECT_THAT(input_error([&] { Weights::parse(bytes, "mine"); }), HasSubstr("checksum"));
}

TEST(Weights, AnEightBitExportIsAQuarterOfTheSizeAndSearchesTheSame) {
  const Game game = Game::othello(6);
  const auto full = lively_weights(game, kSmallPattern);
  const std::string bytes = full->quantised_file().serialise();
  EXPECT_LT(bytes.size(), 0.27 * static_cast<double>(full->file.serialise().size()));

  const auto small = std::make_shared<const Weights>(Weights::parse(bytes, "small"));
  const std::vector<Position> positions = varied_positions(game, 20);
  EXPECT_TRUE(answers_of(make_model(small).fast, positions, 20) ==
              answers_of(make_model(full).fast, positions, 20));
  expect_close(answers_of(make_model(small).exact, positions, 20).values,
               answers_of(make_model(full).exact, positions, 20).values, 0.03, 0.01);
  EXPECT_TRUE(small->quantised_file().serialise() == bytes);
}

TEST(Weights, OnlyAnEmbeddingTableMayBeInBytes) {
  const auto weights = lively_weights(Game::othello(4), kSmallResnet);
  EXPECT_THAT(input_error([&] { return weights->quantised_file(); }),
              HasSubstr("resnet network has no 8-bit export"));
  Tensor& stem = weights->file.tensors.at("stem.weight");
  stem = Tensor::zeros(stem.shape, Tensor::Type::kByte);
  EXPECT_THAT(input_error([&] { Weights::from_tensors(weights->file, "mine"); }), HasSubstr("stem.weight"));
}

TEST(Load, TakesTheNewestCheckpointOfARunThatTheFirstReleaseStored) {
  const std::filesystem::path run = OUTFLANK_SOURCE_DIR "/tests/stored/1/run";
  const Model model = load_model(run);
  EXPECT_EQ(model.game, Game::othello(4));
  EXPECT_EQ(model.quantised, nullptr);
  EXPECT_TRUE(model.weights->file.serialise() ==
              TensorFile::load(run / "checkpoints/step-00000005.safetensors").serialise());
  EXPECT_FALSE(model.scale.linear);
  EXPECT_EQ(load_kept_weights(run).back().path, run / "checkpoints/step-00000005.safetensors");
}

TEST(Load, SaysWhyAPathIsNoModel) {
  const testing::TempDir folder;
  for (const char* const name : {"mine.onnx", "mine.pt"}) write_file(folder / name, "anything");
  EXPECT_THAT(input_error([&] { load_model(folder / "mine.onnx"); }), HasSubstr("is an ONNX file"));
  EXPECT_THAT(input_error([&] { load_model(folder / "mine.pt"); }), HasSubstr("needs LibTorch"));
  EXPECT_THAT(input_error([&] { load_weights(folder / "mine.pt"); }), HasSubstr("can only play"));
  EXPECT_THAT(input_error([&] { load_model(folder / "absent.pt"); }), HasSubstr("cannot read"));
  EXPECT_THAT(input_error([&] { load_model(folder.path()); }), HasSubstr("not a run directory"));
  EXPECT_FALSE(model_exists(folder / "absent.pt"));
}

TEST(Load, AFileNamedPretrainedComesBeforeTheBuiltInModel) {
  const testing::TempDir folder;
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  EXPECT_TRUE(model_exists(kPretrainedName));
  Weights::initial(Game::othello(4), kSmallResnet, Random()).file.save(folder / kPretrainedName);
  EXPECT_EQ(load_model(kPretrainedName).game, Game::othello(4));
  std::filesystem::current_path(before);
}

}  // namespace
}  // namespace outflank::model
