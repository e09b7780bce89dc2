#include "training/config/shipped_configs.h"

namespace outflank::training {
namespace {

struct ShippedConfig {
  std::string_view name;
  std::string_view text;
};

constexpr ShippedConfig kShippedConfigs[] = {
#include "shipped_configs.inc"
};

}  // namespace

std::optional<std::string_view> shipped_config(const std::filesystem::path& name) {
  std::error_code ignored;
  if (std::filesystem::exists(name, ignored) && !std::filesystem::is_directory(name, ignored)) return {};
  for (const ShippedConfig& config : kShippedConfigs) {
    if (name == config.name || name == std::string(config.name) + ".yaml") return config.text;
  }
  return {};
}

std::string shipped_config_names() {
  std::string names;
  for (const ShippedConfig& config : kShippedConfigs)
    names.append(names.empty() ? "" : ", ").append(config.name);
  return names;
}

}  // namespace outflank::training
