#include "cli/flags/models.h"

#include "common/error.h"
#include "model/checkpoints.h"
#include "model/load.h"
#include "model/torch/backend.h"

namespace outflank::cli {
namespace {

#if !defined(OUTFLANK_TORCH) || OUTFLANK_TORCH
model::TorchBackend backend_for(const std::string& device) {
  return model::TorchBackend(model::choose_device(device));
}
#else
model::Backend backend_for(const std::string& device) {
  if (device == "auto" || device == "cpu") return {};
  throw InputError("the device must be auto or cpu, not '" + device + "': this build has no LibTorch");
}
#endif

}  // namespace

void ModelLoader::declare(Arguments& arguments) {
  arguments.optional("--device", device_, std::string("Where a resnet runs: ") + model::kDeviceNames);
}

void ModelLoader::check() const {
  if (device_ != "auto") backend_for(device_);
}

model::Model ModelLoader::load(const std::filesystem::path& path, const std::optional<Game>& game) const {
  return model::load_model(path, backend_for(device_), game);
}

std::vector<ModelLoader::Kept> ModelLoader::load_kept(const std::filesystem::path& path,
                                                      const std::optional<Game>& game) const {
  if (!model::is_run_directory(path)) return {{path, load(path, game)}};
  const auto backend = backend_for(device_);
  std::vector<Kept> models;
  for (model::KeptWeights& kept : model::load_kept_weights(path)) {
    models.push_back(
        {kept.path, backend.from_weights(std::make_shared<const model::Weights>(std::move(kept.weights)))});
  }
  return models;
}

}  // namespace outflank::cli
