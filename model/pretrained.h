#pragma once

#include <string_view>

namespace outflank::model {

// The MODEL that names the shipped network, unless a file of that name is in the way.
inline constexpr const char* kPretrainedName = "pretrained";

// The content of models/pretrained.safetensors, which is built in. Empty in a build that leaves it out.
std::string_view pretrained_bytes();

}  // namespace outflank::model
