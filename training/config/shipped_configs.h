#pragma once

// The files of configs/, which are compiled in so that an installed program has them wherever it is.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace outflank::training {

// The text of a shipped config, if `name` is one ("quick" or "quick.yaml") and no file has that name.
std::optional<std::string_view> shipped_config(const std::filesystem::path& name);

// Whether `source` is a shipped config's name, or a file with the name and the text of one.
bool is_shipped_config(const std::filesystem::path& source);

// Such as "4x4, cpu, quick".
std::string shipped_config_names();

}  // namespace outflank::training
