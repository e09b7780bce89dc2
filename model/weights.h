#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "common/random.h"
#include "common/tensor_file.h"
#include "model/options.h"
#include "rules/game.h"

namespace outflank::model {

// The game and the network that a file's metadata names. Throws InputError.
std::pair<Game, ModelOptions> read_description(const std::map<std::string, std::string>& metadata);

// A network's parameters as plain float32 memory. LibTorch, the evaluators and the exporters all work from
// this.
struct Weights {
  Game game;
  ModelOptions options;
  TensorFile file;  // its metadata repeats the game and the options, so that it explains itself

  static Weights initial(const Game& game, const ModelOptions& options, Random random);

  // From a .safetensors file, its bytes or its tensors. They throw InputError, with the file's name, unless
  // it holds a whole network.
  static Weights load(const std::filesystem::path& path);
  static Weights parse(std::string_view bytes, const std::string& name);
  static Weights from_tensors(TensorFile file, const std::string& name);

  [[nodiscard]] ValueScale scale() const { return ValueScale::from_metadata(file.metadata, game); }

  // See Model::search_settings.
  [[nodiscard]] std::map<std::string, std::string> search_settings() const;
  void set_search_settings(const std::map<std::string, std::string>& settings);

  // The 8-bit export: the same file with its embedding table in the bytes that searches use. Throws
  // InputError for a network that has no such table.
  [[nodiscard]] TensorFile quantised_file() const;

  [[nodiscard]] const Tensor& operator[](const std::string& name) const { return file.tensors.at(name); }
};

}  // namespace outflank::model
