#pragma once

#include <string>

#include "common/error.h"

namespace outflank::testing {

// The message of the InputError that `action` throws.
template <class Action>
std::string input_error(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

}  // namespace outflank::testing
