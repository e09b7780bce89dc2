#include "cli/flags/models.h"

#include "model/model.h"
#include "training/models.h"

namespace outflank::cli {

void ModelLoader::declare(Arguments& arguments) {
  arguments.optional("--device", device_, std::string("Where a resnet runs: ") + model::kDeviceNames);
}

model::Device ModelLoader::device() const { return model::choose_device(device_); }

void ModelLoader::check() const {
  if (device_ != "auto") std::ignore = device();
}

model::Model ModelLoader::load(const std::filesystem::path& path) const {
  check();
  return model::make_model(std::make_shared<const model::Weights>(training::load_weights(path)), device());
}

std::vector<ModelLoader::Kept> ModelLoader::load_kept(const std::filesystem::path& path) const {
  check();
  std::vector<Kept> models;
  for (training::KeptWeights& kept : training::load_kept_weights(path)) {
    models.push_back(
        {kept.path,
         model::make_model(std::make_shared<const model::Weights>(std::move(kept.weights)), device())});
  }
  return models;
}

}  // namespace outflank::cli
