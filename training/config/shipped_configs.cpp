#include "training/config/shipped_configs.h"

#include <algorithm>

#include "common/files.h"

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

bool is_shipped_config(const std::filesystem::path& source) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(source, ignored))
    return shipped_config(source).has_value();
  return std::ranges::any_of(kShippedConfigs, [&](const ShippedConfig& config) {
    return source.stem() == config.name && read_file(source) == config.text;
  });
}

std::string shipped_config_names() {
  std::string names;
  for (const ShippedConfig& config : kShippedConfigs)
    names.append(names.empty() ? "" : ", ").append(config.name);
  return names;
}

}  // namespace outflank::training
