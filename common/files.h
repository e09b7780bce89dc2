#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace outflank {

// The whole file; "-" is standard input. Throws InputError if it cannot be read.
std::string read_file(const std::filesystem::path& path);

// A file that appears whole or not at all: it is written under another name, synced, and renamed by
// commit(). Without a commit, whatever was at the path stays as it was.
class AtomicFile {
 public:
  // Throws InputError if the file cannot be created there.
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  std::ostream& stream() { return stream_; }
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path partial_;
  std::ofstream stream_;
};

// Writes through an AtomicFile.
void write_file(const std::filesystem::path& path, std::string_view content);

// Adds to the end of a file and syncs it.
void append_to_file(const std::filesystem::path& path, std::string_view content);

}  // namespace outflank
