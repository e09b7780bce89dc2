#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "common/files.h"
#include "records/format.h"
#include "records/record.h"

namespace outflank::records {

// Writes games as transcripts, GGF, SGF or PGN, or positions as OBF. The file appears at commit(), and not at
// all without one.
class RecordWriter {
 public:
  // OBF keeps only the last position of a game, so a caller must ask for it.
  enum class Content { kGames, kGamesOrPositions };

  // The extension gives the format; "-" is transcripts on standard output, which are sent as they come.
  // Throws InputError for any other extension, or if the file cannot be created.
  explicit RecordWriter(const std::filesystem::path& path, Content content = Content::kGames);

  [[nodiscard]] RecordFormat format() const { return format_; }

  // Transcripts do not say where a game starts, so a file of them holds only standard starts, of one game.
  [[nodiscard]] bool can_hold(const Position& start) const;

  // Throws InputError, which says why, unless can_hold(start).
  void check_holds(const Position& start) const;

  // Throws likewise, and then writes nothing.
  void write(const Record& record);

  void commit();

 private:
  RecordFormat format_;
  std::optional<AtomicFile> file_;
  std::optional<Game> game_;  // of the last record written
};

// A game as a file holds it, final line break included. The format must be one that RecordWriter writes.
// Throws InputError if it cannot express the game.
std::string record_text(const Record& record, RecordFormat format);

}  // namespace outflank::records
