#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/random.h"
#include "common/tensor_file.h"
#include "model/options.h"
#include "rules/game.h"

namespace outflank::model {

// One tensor of an architecture.
struct Parameter {
  // Which rule of the optimiser moves it.
  enum class Kind { kEmbedding, kHidden, kPlain, kStatistic };

  std::string name;
  std::vector<std::int64_t> shape;
  Kind kind;
  float mean = 0;  // of its first values
  float deviation = 0;
};

std::vector<Parameter> list_parameters(const Game& game, const ModelOptions& options);

// Whether a resnet's block adds a bias from global pooling between its convolutions: every second one does.
constexpr bool block_pools(int block) { return block % 2 == 0; }

inline constexpr float kNormEpsilon = 1e-5F;

// A network as plain memory. LibTorch, the quantised evaluator and the exporters all work from this.
struct Weights {
  Game game;
  ModelOptions options;
  TensorFile file;  // its metadata repeats the game and the options, so that it explains itself

  static Weights initial(const Game& game, const ModelOptions& options, Random random);

  // Throws InputError, naming the file, unless it holds a whole network.
  static Weights load(const std::filesystem::path& path);

  [[nodiscard]] const Tensor& operator[](const std::string& name) const { return file.tensors.at(name); }
};

}  // namespace outflank::model
