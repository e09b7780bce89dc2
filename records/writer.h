#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "common/files.h"
#include "records/format.h"
#include "records/record.h"

namespace outflank {

// Writes games as transcripts, GGF, SGF or PGN. The file appears at commit(), and not at all without one.
class RecordWriter {
 public:
  // The extension gives the format; "-" is transcripts on standard output, which are sent as they come.
  // Throws InputError for any other extension, or if the file cannot be created.
  explicit RecordWriter(const std::filesystem::path& path);

  [[nodiscard]] RecordFormat format() const { return format_; }

  // Transcripts do not say where a game starts, so a file of them holds only standard starts, of one size.
  [[nodiscard]] bool can_hold(const Position& start) const;

  // Throws InputError, and writes nothing, unless can_hold(record.start).
  void write(const Record& record);

  void commit();

 private:
  RecordFormat format_;
  std::optional<AtomicFile> file_;
  std::optional<int> size_;  // of the last game written
};

// A game as a file holds it, final line break included. The format must be one that RecordWriter writes.
std::string record_text(const Record& record, RecordFormat format);

}  // namespace outflank
