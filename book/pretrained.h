#pragma once

#include <string_view>

namespace outflank::book {

// The BOOK that names the shipped one.
inline constexpr const char* kPretrainedName = "pretrained";

// The content of models/pretrained.book, which is built in.
std::string_view pretrained_bytes();

}  // namespace outflank::book
