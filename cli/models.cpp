#include "cli/models.h"

#include "model/model.h"
#include "training/models.h"

namespace outflank {

void ModelLoader::declare(Arguments& arguments) {
  arguments.optional("--device", device_, std::string("Where a resnet runs: ") + kDeviceNames);
}

Device ModelLoader::device() const { return choose_device(device_); }

void ModelLoader::check() const {
  if (device_ != "auto") std::ignore = device();
}

Model ModelLoader::load(const std::filesystem::path& path) const {
  check();
  return make_model(std::make_shared<const Weights>(load_weights(path)), device());
}

std::vector<ModelLoader::Kept> ModelLoader::load_kept(const std::filesystem::path& path) const {
  check();
  std::vector<Kept> models;
  for (KeptWeights& kept : load_kept_weights(path)) {
    models.push_back(
        {kept.path, make_model(std::make_shared<const Weights>(std::move(kept.weights)), device())});
  }
  return models;
}

}  // namespace outflank
