#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace outflank::inline common {

// The whole file; "-" is standard input. Throws InputError if it cannot be read.
std::string read_file(const std::filesystem::path& path);

// A file that appears whole or not at all: it is written under another name, synced, and renamed by
// commit(). Without a commit, whatever was at the path stays as it was.
class AtomicFile {
 public:
  // Throws InputError if the path is wrong. A full or read-only disk gives std::system_error, here or later.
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

// Makes each signal that would end the process, such as Ctrl-C's, first remove the files that AtomicFiles
// have half written. It is for a program's main(); Interrupt::from_signals() takes precedence if called
// later.
void remove_partial_files_on_signals();

// Removes the half-written files that killed processes' AtomicFiles left in a folder. This process must have
// none open there.
void remove_abandoned_files(const std::filesystem::path& folder);

// Adds all of `content` to the end of a file and syncs it, or throws and adds none.
void append_to_file(const std::filesystem::path& path, std::string_view content);

}  // namespace outflank::inline common
