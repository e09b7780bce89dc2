#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "common/output.h"
#include "records/format.h"
#include "records/record.h"

namespace outflank::records {

// Writes games as transcripts, GGF, SGF or PGN, or positions as OBF. The file changes at commit(), and not at
// all without one.
class RecordWriter {
 public:
  // OBF keeps only the last position of a game, so a caller must ask for it.
  enum class Content { kGames, kGamesOrPositions };

  // The extension gives the format; "-" is transcripts on standard output, which are sent as they come.
  // Throws InputError for any other extension, or if the file cannot be created.
  explicit RecordWriter(Output output, Content content = Content::kGames);
  explicit RecordWriter(const std::filesystem::path& path, Content content = Content::kGames)
      : RecordWriter(Output(path), content) {}

  // For adding games of this kind to an archive, which need not exist yet. The output must be one that
  // appends. Also throws InputError if what is there could not be read together with them.
  static RecordWriter adding_to(Output archive, const Game& game, Content content = Content::kGames);

  [[nodiscard]] RecordFormat format() const { return format_; }

  // Transcripts do not say where a game starts, so a file of them holds only standard starts, of one game.
  [[nodiscard]] bool can_hold(const Position& start) const;

  // Throws InputError, which says why, unless can_hold(start).
  void check_holds(const Position& start) const;

  // Throws likewise, and then writes nothing.
  void write(const Record& record);

  void commit() { output_.commit(); }

 private:
  RecordFormat format_;
  Output output_;
  bool needs_line_break_ = false;  // after an archive's last line
  std::optional<Game> game_;       // of the last record written
};

// A game as a file holds it, final line break included. The format must be one that RecordWriter writes.
// A transcript from a set-up start follows its board, as Edax writes it. Throws InputError if the format
// cannot express the game.
std::string record_text(const Record& record, RecordFormat format);

}  // namespace outflank::records
