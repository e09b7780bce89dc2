#pragma once

#include <string>
#include <utility>

#include "common/error.h"

namespace outflank::records {

// A transcript's first move is wrong in this game, and would open another. The caller knows how its user
// chooses a game, and may add that to the message.
class OtherGameError : public InputError {
 public:
  OtherGameError(const std::string& message, std::string setting)
      : InputError(message), setting_(std::move(setting)) {}

  // What would make that game, such as "size 6" or "variant reversi".
  [[nodiscard]] const std::string& setting() const { return setting_; }

 private:
  std::string setting_;
};

// Throws an error of the same kind, with `place` before its message.
[[noreturn]] inline void rethrow_at(const std::string& place, const InputError& error) {
  const std::string message = place + ": " + error.what();
  if (const auto* const other = dynamic_cast<const OtherGameError*>(&error))
    throw OtherGameError(message, other->setting());
  throw InputError(message);
}

}  // namespace outflank::records
