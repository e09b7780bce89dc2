#include "cli/config_file.h"

#include <fmt/core.h>

#include "cli/config_text.h"
#include "cli/shared_flags.h"
#include "cli/shipped_configs.h"
#include "common/error.h"

namespace outflank {
namespace {

Input open_config(const std::filesystem::path& path) {
  if (const auto shipped = shipped_config(path)) return Input(Input::Bytes{*shipped});
  if (std::error_code ignored;
      path != "-" && !path.has_parent_path() && !std::filesystem::exists(path, ignored)) {
    throw InputError(
        fmt::format("{} is neither a file nor a shipped config: {}", path.string(), shipped_config_names()));
  }
  return Input(path);
}

}  // namespace

RunConfig load_config(const std::filesystem::path& path, const std::vector<std::string>& assignments) {
  RunConfig config;
  const Settings settings = config.settings();
  Input input = open_config(path);
  read_settings(input, path.string(), settings);
  for (const std::string& assignment : assignments) assign(settings, assignment);
  return config;
}

}  // namespace outflank
