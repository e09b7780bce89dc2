#include "cli/flags/models.h"

#include "cli/libraries.h"
#include "model/checkpoints.h"
#include "model/load.h"
#include "model/onnx/onnx_model.h"

namespace outflank::cli {

void ModelLoader::declare(Arguments& arguments) {
  arguments.optional("--device", device_, "Where a resnet runs: auto, cpu, cuda or cuda:N");
}

void ModelLoader::check() const {
  if (device_ != "auto") backend_for(device_);
}

model::Model ModelLoader::load(const std::filesystem::path& path, const std::optional<Game>& game) const {
  if (std::error_code ignored; path.extension() == ".onnx" && std::filesystem::is_regular_file(path, ignored))
    return model::load_onnx(path, game);
  return model::load_model(path, *backend_for(device_), game);
}

std::vector<ModelLoader::Kept> ModelLoader::load_kept(const std::filesystem::path& path,
                                                      const std::optional<Game>& game) const {
  if (!model::is_run_directory(path)) return {{path, load(path, game)}};
  const auto backend = backend_for(device_);
  std::vector<Kept> models;
  for (model::KeptWeights& kept : model::load_kept_weights(path)) {
    models.push_back(
        {kept.path, backend->from_weights(std::make_shared<const model::Weights>(std::move(kept.weights)))});
  }
  return models;
}

}  // namespace outflank::cli
