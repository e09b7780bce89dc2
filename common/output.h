#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "common/files.h"

namespace outflank::inline common {

// A file that a command was asked to write. What is at the path changes only at commit(), and then by all
// that was written or by none of it. "-" is standard output, which gets each write as it comes. Commands get
// theirs from cli::open_output(), which knows what must not be replaced.
class Output {
 public:
  enum class Mode { kReplace, kAppend };

  // Throws as AtomicFile does, so that a wrong path is refused before the work.
  explicit Output(std::filesystem::path path, Mode mode = Mode::kReplace);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void write(std::string_view bytes);

  // Once for kReplace. For kAppend as often as there is more to keep, which is held in memory until then.
  void commit();

 private:
  std::filesystem::path path_;
  std::unique_ptr<AtomicFile> replacement_;
  std::string addition_;
};

}  // namespace outflank::inline common
