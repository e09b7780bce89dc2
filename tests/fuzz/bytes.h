#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <string>

#include "common/error.h"

namespace outflank {

// A path at which the bytes can be read until the next call.
inline std::string file_holding(const std::uint8_t* data, std::size_t size) {
  static const int descriptor = memfd_create("input", 0);
  if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, data, size, 0) != static_cast<ssize_t>(size)) {
    throw std::runtime_error("cannot store the input");
  }
  return "/proc/self/fd/" + std::to_string(descriptor);
}

// Whether `read` takes its input. The only other way out that is no bug is a one-line InputError.
template <class Read>
bool accepts(Read read) {
  try {
    read();
    return true;
  } catch (const InputError& error) {
    if (std::string_view(error.what()).find('\n') != std::string_view::npos) throw;
    return false;
  }
}

}  // namespace outflank
