#include "cli/models.h"

#include "model/model.h"
#include "training/config.h"
#include "training/models.h"

namespace outflank {

void ModelLoader::declare(Arguments& arguments) {
  arguments.optional("--device", device_, "Where networks run: auto or cpu");
}

void ModelLoader::check() const { check_device(device_); }

Model ModelLoader::load(const std::filesystem::path& path) const {
  check();
  return make_model(std::make_shared<const Weights>(load_weights(path)));
}

std::vector<ModelLoader::Kept> ModelLoader::load_kept(const std::filesystem::path& path) const {
  check();
  std::vector<Kept> models;
  for (KeptWeights& kept : load_kept_weights(path)) {
    models.push_back({kept.path, make_model(std::make_shared<const Weights>(std::move(kept.weights)))});
  }
  return models;
}

}  // namespace outflank
