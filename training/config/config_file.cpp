#include "training/config/config_file.h"

#include <fmt/core.h>

#include "common/error.h"
#include "training/config/config_text.h"
#include "training/config/shipped_configs.h"

namespace outflank::training {
namespace {

records::Input open_config(const std::filesystem::path& path) {
  if (path.empty()) return records::Input(records::Input::Bytes{""});
  if (const auto shipped = shipped_config(path)) return records::Input(records::Input::Bytes{*shipped});
  if (std::error_code ignored;
      path != "-" && !path.has_parent_path() && !std::filesystem::exists(path, ignored)) {
    throw InputError(
        fmt::format("{} is neither a file nor a shipped config: {}", path.string(), shipped_config_names()));
  }
  return records::Input(path);
}

}  // namespace

RunConfig load_config(const std::filesystem::path& path, const std::vector<std::string>& assignments,
                      const std::map<std::string, std::string>& base) {
  RunConfig config;
  config.apply(base);
  const Settings settings = config.settings();
  records::Input input = open_config(path);
  std::map<std::string, std::string> origins;  // where each key was set
  for (const auto& [key, line] : read_settings(input, path.string(), settings)) {
    origins[key] = fmt::format("{}:{}", path.string(), line);
  }
  for (const std::string& assignment : assignments) {
    assign(settings, assignment);
    origins[assignment.substr(0, assignment.find('='))] = "--set";
  }
  try {
    config.game.resolve();
    config.model.resolve(config.game);
  } catch (const InputError& error) {
    const std::string message = error.what();  // it begins with the key
    const auto origin = origins.find(message.substr(0, message.find(' ')));
    throw InputError(
        fmt::format("{}: {}", origin == origins.end() ? path.string() : origin->second, message));
  }
  return config;
}

}  // namespace outflank::training
