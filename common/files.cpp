#include "common/files.h"

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <iostream>
#include <system_error>

#include "common/error.h"
#include "common/system.h"

namespace outflank::inline common {
namespace {

// The names of the files being written, where a signal handler can read them. With more at once than fit, the
// rest are left to remove_abandoned_files().
constinit std::array<std::atomic<const std::filesystem::path*>, 32> partial_files{};

void replace_partial_file(const std::filesystem::path* old_name, const std::filesystem::path* new_name) {
  for (auto& entry : partial_files) {
    if (const auto* expected = old_name; entry.compare_exchange_strong(expected, new_name)) return;
  }
}

[[noreturn]] void fail_to_write(const std::filesystem::path& path, std::error_code error) {
  throw std::system_error(error, "cannot write " + path.string());
}

[[noreturn]] void fail_to_write(const std::filesystem::path& path, int error) {
  fail_to_write(path, std::error_code(error, std::generic_category()));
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
    : path_(std::move(path)), partial_(fmt::format("{}.{}.partial", path_.string(), own_process_id())) {
  if (std::filesystem::is_directory(path_)) {
    throw InputError(fmt::format("cannot write {}: it is a directory", path_.string()));
  }
  replace_partial_file(nullptr, &partial_);
  stream_.open(partial_, std::ios::binary);
  if (stream_) return;
  replace_partial_file(&partial_, nullptr);
  if (errno != ENOENT && errno != ENOTDIR && errno != ENAMETOOLONG) fail_to_write(path_, errno);
  throw InputError(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

AtomicFile::~AtomicFile() {
  stream_.close();  // Windows removes no file that is open
  std::error_code ignored;
  std::filesystem::remove(partial_, ignored);
  replace_partial_file(&partial_, nullptr);
}

void AtomicFile::commit() {
  stream_.close();
  if (!stream_) fail_to_write(path_, errno);
  if (const auto error = sync_to_disk(partial_)) fail_to_write(path_, error);
  if (const auto error = rename_durably(partial_, path_)) fail_to_write(path_, error);
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  AtomicFile file(path);
  file.stream() << content;
  file.commit();
}

void remove_partial_files_on_signals() {
  before_fatal_signals([] {
    for (const auto& entry : partial_files) {
      if (const std::filesystem::path* const name = entry) remove_from_signal_handler(*name);
    }
  });
}

void remove_abandoned_files(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::filesystem::path& file = entry.path();
    const std::string number = file.stem().extension().string();  // of NAME.PID.partial
    if (file.extension() != ".partial" || number.empty()) continue;
    int writer = 0;
    std::from_chars(number.data() + 1, number.data() + number.size(), writer);
    // A restarted container hands out the same numbers again.
    const bool gone = writer == own_process_id() || (writer > 0 && !process_exists(writer));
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
  if (const auto error = sync_to_disk(path)) fail_to_write(path, error);
}

}  // namespace outflank::inline common
