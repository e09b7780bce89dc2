#include "common/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <system_error>

#include "common/error.h"

namespace outflank::inline common {
namespace {

// The names of the files being written, where a signal handler can read them. With more at once than fit, the
// rest are left to remove_abandoned_files().
constinit std::array<std::atomic<const char*>, 32> partial_files{};

void replace_partial_file(const char* old_name, const char* new_name) {
  for (std::atomic<const char*>& entry : partial_files) {
    if (const char* expected = old_name; entry.compare_exchange_strong(expected, new_name)) return;
  }
}

[[noreturn]] void fail_to_write(const std::filesystem::path& path, int error) {
  throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
}

// A failure names `path`, the file that the user knows of.
void sync_to_disk(const std::filesystem::path& target, const std::filesystem::path& path) {
  const int descriptor = ::open(target.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_to_write(path, errno);
  const int error = ::fsync(descriptor) == 0 ? 0 : errno;
  ::close(descriptor);
  if (error != 0 && error != EINVAL) fail_to_write(path, error);  // some file systems cannot sync a folder
}

std::string read_all(std::istream& stream) {
  std::string content;
  std::array<char, 1 << 16> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    content.append(block.data(), stream.gcount());
  }
  return content;
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  if (path == "-") return read_all(std::cin);
  std::ifstream stream(path, std::ios::binary);
  std::string content = read_all(stream);
  if (!stream.is_open() || stream.bad()) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  }
  return content;
}

AtomicFile::AtomicFile(std::filesystem::path path)
    : path_(std::move(path)), partial_(fmt::format("{}.{}.partial", path_.string(), ::getpid())) {
  if (std::filesystem::is_directory(path_)) {
    throw InputError(fmt::format("cannot write {}: it is a directory", path_.string()));
  }
  replace_partial_file(nullptr, partial_.c_str());
  stream_.open(partial_, std::ios::binary);
  if (stream_) return;
  replace_partial_file(partial_.c_str(), nullptr);
  if (errno != ENOENT && errno != ENOTDIR && errno != ENAMETOOLONG) fail_to_write(path_, errno);
  throw InputError(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

AtomicFile::~AtomicFile() {
  std::error_code ignored;
  std::filesystem::remove(partial_, ignored);
  replace_partial_file(partial_.c_str(), nullptr);
}

void AtomicFile::commit() {
  stream_.close();
  if (!stream_) fail_to_write(path_, errno);
  sync_to_disk(partial_, path_);
  if (std::rename(partial_.c_str(), path_.c_str()) != 0) fail_to_write(path_, errno);
  sync_to_disk(std::filesystem::absolute(path_).parent_path(), path_);
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  AtomicFile file(path);
  file.stream() << content;
  file.commit();
}

void remove_partial_files_on_signals() {
  const auto remove_and_die = [](int signal) {
    for (const std::atomic<const char*>& entry : partial_files) {
      if (const char* const name = entry) ::unlink(name);
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (std::signal(signal, remove_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
  }
}

void remove_abandoned_files(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::filesystem::path& file = entry.path();
    const std::string number = file.stem().extension();  // of NAME.PID.partial
    if (file.extension() != ".partial" || number.empty()) continue;
    pid_t writer = 0;
    std::from_chars(number.data() + 1, number.data() + number.size(), writer);
    // A restarted container hands out the same numbers again.
    const bool gone = writer == ::getpid() || (writer > 0 && ::getpgid(writer) < 0 && errno == ESRCH);
    if (gone) std::filesystem::remove(file, ignored);
  }
}

void append_to_file(const std::filesystem::path& path, std::string_view content) {
  std::ofstream stream(path, std::ios::binary | std::ios::app | std::ios::ate);
  if (!stream) fail_to_write(path, errno);
  const std::streamoff old_size = stream.tellp();
  stream << content;
  stream.close();
  if (!stream) {
    const int error = errno;
    std::error_code ignored;
    std::filesystem::resize_file(path, old_size, ignored);
    fail_to_write(path, error);
  }
  sync_to_disk(path, path);
}

}  // namespace outflank::inline common
