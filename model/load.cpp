#include "model/load.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.h"
#include "model/checkpoints.h"
#include "model/model.h"
#include "model/pretrained.h"

namespace outflank::model {
namespace {

namespace fs = std::filesystem;

bool is_on_disk(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool is_file_named(const fs::path& path, const char* extension) {
  std::error_code ignored;
  return path.extension() == extension && fs::is_regular_file(path, ignored);
}

Weights load_file(const fs::path& file) {
  if (file == kPretrainedName && !is_on_disk(file)) {
    if (pretrained_bytes().empty()) throw InputError("this build of Outflank has no pretrained model inside");
    return Weights::parse(pretrained_bytes(), kPretrainedName);
  }
  if (is_file_named(file, ".onnx")) {
    throw InputError(fmt::format(
        "{} is an ONNX file, which can only play and analyse, and only in the program; this needs a run "
        "directory or a .safetensors file",
        file.string()));
  }
  if (is_file_named(file, ".pt")) {
    throw InputError(
        fmt::format("{} is TorchScript, which can only play and analyse; this needs a run directory or a "
                    ".safetensors file",
                    file.string()));
  }
  return Weights::load(file);
}

// Nothing if the run has pruned the file since it was listed.
std::optional<Weights> load_unless_pruned(const fs::path& model, const fs::path& file) {
  try {
    return load_file(file);
  } catch (const InputError&) {
    if (std::ranges::count(weights_files(model), file) > 0) throw;
    return std::nullopt;
  }
}

}  // namespace

Model Backend::from_weights(const std::shared_ptr<const Weights>& weights) const {
  return make_model(weights);
}

Model Backend::from_torchscript(const fs::path& file, const std::optional<Game>& /*game*/) const {
  throw InputError(fmt::format(
      "{} is TorchScript, which needs LibTorch, and this build has none; give a .safetensors file",
      file.string()));
}

bool model_exists(const fs::path& model) { return model == kPretrainedName || is_on_disk(model); }

Model load_model(const fs::path& model, const Backend& backend, const std::optional<Game>& game) {
  if (is_file_named(model, ".pt")) return backend.from_torchscript(model, game);
  return backend.from_weights(std::make_shared<const Weights>(load_weights(model)));
}

Weights load_weights(const fs::path& model) {
  while (true) {
    if (auto weights = load_unless_pruned(model, weights_files(model).back())) return std::move(*weights);
  }
}

std::vector<KeptWeights> load_kept_weights(const fs::path& model) {
  std::vector<KeptWeights> kept;
  while (kept.empty()) {
    for (const fs::path& file : weights_files(model)) {
      if (auto weights = load_unless_pruned(model, file)) kept.push_back({file, std::move(*weights)});
    }
  }
  return kept;
}

}  // namespace outflank::model
