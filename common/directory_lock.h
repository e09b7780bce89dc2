#pragma once

#include <filesystem>

namespace outflank::inline common {

// An exclusive advisory lock (flock) on a directory. The kernel holds it, so it ends with the process,
// however that ends, and leaves no file behind.
class DirectoryLock {
 public:
  // Throws InputError if the directory cannot be opened.
  explicit DirectoryLock(const std::filesystem::path& directory);
  DirectoryLock(const DirectoryLock&) = delete;
  DirectoryLock& operator=(const DirectoryLock&) = delete;
  ~DirectoryLock();

  // False if another process holds it.
  [[nodiscard]] bool acquire() const;

 private:
  int descriptor_;
};

}  // namespace outflank::inline common
