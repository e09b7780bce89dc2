#pragma once

#include <stdexcept>

namespace outflank::inline common {

// A wrong command, config or input file. The message is one line that names the cause; the program prints
// it and exits with status 2. Any other exception gives status 1.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace outflank::inline common
