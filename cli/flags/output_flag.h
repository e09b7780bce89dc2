#pragma once

#include <filesystem>
#include <string>

#include "common/error.h"

namespace outflank::cli {

// Throws InputError if writing `output` would replace `input`. Either may be "-".
inline void check_output_is_not_input(const std::string& input, const std::string& output) {
  std::error_code missing;
  if (output != "-" && std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, output, missing))
    throw InputError(output + " is also the input, whose comments would be lost; name another file");
}

}  // namespace outflank::cli
