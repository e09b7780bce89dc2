#include "cli/terminal/player_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>

namespace outflank::cli {
namespace {

namespace fs = std::filesystem;

struct ModelName {
  std::vector<std::string> source;  // the parts of the path of its run directory, or else of its file
  std::string steps;                // of a run's checkpoint
  std::vector<std::string> options;
};

ModelName parts_of(const engine::PlayerSpec& player) {
  constexpr std::string_view kCheckpoint = "step-";
  ModelName name;
  fs::path path = fs::absolute(player.model_path()).lexically_normal();
  if (const std::string stem = path.stem().string(); path.parent_path().filename() == "checkpoints" &&
                                                     stem.starts_with(kCheckpoint) && stem != kCheckpoint) {
    name.steps = stem.substr(std::min(stem.find_first_not_of('0', kCheckpoint.size()), stem.size() - 1));
    path = path.parent_path().parent_path();
  }
  for (const fs::path& part : path.relative_path()) name.source.push_back(part.string());
  const std::string full = player.name();
  std::istringstream options(full.substr(full.find(':') + 1));
  for (std::string option; std::getline(options, option, ',') && !option.starts_with("path=");)
    name.options.push_back(option);
  return name;
}

std::string last_parts(const std::vector<std::string>& source, std::size_t count) {
  std::string text;
  for (std::size_t i = source.size() - std::min(count, source.size()); i < source.size(); ++i)
    text += (text.empty() ? "" : "/") + source[i];
  return text;
}

std::string model_name(const ModelName& model, const std::vector<ModelName>& all) {
  const auto any = [&](auto predicate) { return std::ranges::any_of(all, predicate); };
  std::size_t parts = 1;
  while (any([&](const ModelName& other) {
    return other.source != model.source && last_parts(other.source, parts) == last_parts(model.source, parts);
  })) {
    ++parts;
  }
  std::string name = last_parts(model.source, parts);
  if (any([&](const ModelName& other) { return other.source == model.source && other.steps != model.steps; }))
    name += "@" + model.steps;
  // An option that only one kind of search has counts only if it is that search's limit.
  for (const std::string& option : model.options) {
    const std::string key = option.substr(0, option.find('=') + 1);
    const bool differs = any([&](const ModelName& other) {
      const auto theirs =
          std::ranges::find_if(other.options, [&](const auto& it) { return it.starts_with(key); });
      const bool is_limit = key == "simulations=" || key == "seconds=" || key == "depth=" || key == "nodes=";
      return theirs == other.options.end() ? is_limit : *theirs != option;
    });
    if (differs) name += " " + option;
  }
  return name;
}

// Such as "gtp:gtp-rhino -m 4" for an external engine, whose command is what tells it from the others.
std::string other_name(const engine::PlayerSpec& player) {
  constexpr std::size_t kLongest = 40;
  std::string name = player.name();
  if (const std::size_t at = name.find("cmd="); at != std::string::npos) {
    const std::string command = name.substr(at + 4);
    const std::size_t slash = command.rfind('/', command.find(' '));
    const std::string limits = name.substr(0, std::min(at, name.find("timeout=")));
    name = limits + command.substr(slash == std::string::npos ? 0 : slash + 1);
  }
  if (name.size() <= kLongest) return name;
  std::size_t cut = kLongest - 3;
  while (cut > 0 && (name[cut] & 0xC0) == 0x80) --cut;  // not within a character of UTF-8
  return name.substr(0, cut) + "...";
}

}  // namespace

std::vector<std::string> short_names(const std::vector<engine::PlayerSpec>& players) {
  std::vector<ModelName> models;
  for (const engine::PlayerSpec& player : players) {
    if (!player.model_path().empty()) models.push_back(parts_of(player));
  }
  std::vector<std::string> names;
  std::map<std::string, int> uses;
  for (const engine::PlayerSpec& player : players) {
    const std::string name =
        player.model_path().empty() ? other_name(player) : model_name(parts_of(player), models);
    names.push_back(++uses[name] == 1 ? name : fmt::format("{} #{}", name, uses[name]));
  }
  return names;
}

}  // namespace outflank::cli
