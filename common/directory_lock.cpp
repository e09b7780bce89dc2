#include "common/directory_lock.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <thread>

#include "common/error.h"

namespace outflank::inline common {

DirectoryLock::DirectoryLock(const std::filesystem::path& directory)
    : descriptor_(::open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0)
    throw InputError(fmt::format("cannot open {}: {}", directory.string(), std::strerror(errno)));
}

DirectoryLock::~DirectoryLock() { ::close(descriptor_); }

// It tries for a second, since a process that was just killed takes a moment to let go.
bool DirectoryLock::acquire() const {
  for (int attempt = 0; attempt < 20; ++attempt) {
    // A file system that has no locks fails in another way, and is let through.
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

}  // namespace outflank::inline common
