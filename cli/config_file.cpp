#include "cli/config_file.h"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "cli/shared_flags.h"
#include "common/error.h"
#include "common/files.h"

namespace outflank {
namespace {

class ConfigReader {
 public:
  ConfigReader(const std::filesystem::path& path, const Settings& settings)
      : name_(path.string()), settings_(settings) {}

  void read(const std::string& text) {
    try {
      for (const YAML::Node& document : YAML::LoadAll(text)) {
        if (!document.IsNull() && !document.IsMap())
          fail(document.Mark(), "expected lines of the form 'key: value'");
        read_section(document, "");
      }
    } catch (const YAML::Exception& error) {
      fail(error.mark, "not valid YAML: " + error.msg);
    }
  }

 private:
  [[noreturn]] void fail(const YAML::Mark& mark, const std::string& message) const {
    throw InputError(fmt::format("{}:{}: {}", name_, mark.line + 1, message));
  }

  [[nodiscard]] bool is_section(const std::string& key) const {
    return std::ranges::any_of(settings_.entries(),
                               [&](const auto& entry) { return entry.key.starts_with(key + "."); });
  }

  void read_section(const YAML::Node& section, const std::string& prefix) {
    for (const auto& pair : section) {
      const std::string key = prefix + pair.first.Scalar();
      const YAML::Node& value = pair.second;
      if (is_section(key)) {
        if (!value.IsMap() && !value.IsNull())
          fail(pair.first.Mark(), key + " is a section: indent its keys below it");
        read_section(value, key + ".");
      } else if (value.IsMap() && value.size() > 0 && prefix.empty() && !is_key(key)) {
        read_section(value, key + ".");  // a misspelt section: its first key shows best what was meant
      } else {
        set(pair.first.Mark(), key, value);
      }
    }
  }

  [[nodiscard]] bool is_key(const std::string& key) const {
    return std::ranges::find(settings_.entries(), key, &Settings::Entry::key) != settings_.entries().end();
  }

  void set(const YAML::Mark& mark, const std::string& key, const YAML::Node& value) {
    if (!seen_.insert(key).second) fail(mark, key + " is set twice");
    std::string text = value.IsScalar() ? value.Scalar() : "";
    if (value.IsSequence()) text = "[...]";
    if (value.IsMap()) text = "{...}";
    std::ranges::replace(text, '\n', ' ');
    try {
      settings_.set(key, text);
    } catch (const InputError& error) {
      fail(mark, error.what());
    }
  }

  std::string name_;
  const Settings& settings_;
  std::set<std::string> seen_;
};

}  // namespace

RunConfig load_config(const std::filesystem::path& path, const std::vector<std::string>& assignments) {
  RunConfig config;
  const Settings settings = config.settings();
  ConfigReader(path, settings).read(read_file(path));
  for (const std::string& assignment : assignments) assign(settings, assignment);
  return config;
}

}  // namespace outflank
