#include "records/writer.h"

#include <fmt/core.h>

#include <cstdio>

#include "common/error.h"
#include "records/ggf.h"
#include "records/obf.h"
#include "records/pgn.h"
#include "records/sgf.h"
#include "records/transcript.h"

namespace outflank::records {
namespace {

RecordFormat writable_format(const std::filesystem::path& path, RecordWriter::Content content) {
  using enum RecordFormat;
  const std::optional<RecordFormat> format = path == "-" ? kTranscript : format_of_name(path);
  const bool positions = content == RecordWriter::Content::kGamesOrPositions;
  if (format == kTranscript || format == kGgf || format == kSgf || format == kPgn) return *format;
  if (positions && lower_case(path.extension().string()) == ".obf") return kObf;
  throw InputError(fmt::format("cannot write games to {}: the name must end in .txt, .ggf, .sgf{}",
                               path.string(), positions ? ", .pgn or .obf" : " or .pgn"));
}

}  // namespace

RecordWriter::RecordWriter(const std::filesystem::path& path, Content content)
    : format_(writable_format(path, content)) {
  if (path != "-") file_.emplace(path);
}

bool RecordWriter::can_hold(const Position& start) const {
  try {
    check_holds(start);
  } catch (const InputError&) {
    return false;
  }
  return true;
}

void RecordWriter::check_holds(const Position& start) const {
  const Game game = start.game();
  check_format_holds(format_, game);
  if (format_ != RecordFormat::kTranscript) return;
  std::string what;
  if (start != Position(game)) {
    what = "a game from a set-up position";
  } else if (game_ && *game_ != game) {
    what = game_->is_othello() && game.is_othello()
               ? fmt::format("both {0}x{0} and {1}x{1} games", game_->size, game.size)
               : fmt::format("both {} and {}", game_->name(), game.name());
  } else {
    return;
  }
  throw InputError(fmt::format("transcripts cannot hold {}; write {}.pgn", what,
                               game.is_othello() ? ".ggf, .sgf or " : ""));
}

void RecordWriter::write(const Record& record) {
  check_holds(record.start);
  game_ = record.start.game();
  const std::string text = record_text(record, format_);
  if (file_) {
    file_->stream() << text;
  } else {
    fmt::print("{}", text);
  }
}

void RecordWriter::commit() {
  if (file_) {
    file_->commit();
  } else {
    std::fflush(stdout);
  }
}

std::string record_text(const Record& record, RecordFormat format) {
  check_format_holds(format, record.start.game());
  if (format == RecordFormat::kObf) return to_obf(record) + "\n";
  if (format == RecordFormat::kGgf) return to_ggf(record) + "\n";
  if (format == RecordFormat::kSgf) return to_sgf(record) + "\n";
  if (format == RecordFormat::kPgn) return to_pgn(record) + "\n";
  const std::string moves = to_transcript(record);
  return (moves.empty() ? "*" : moves) + "\n";  // a blank line would not read back as a game
}

}  // namespace outflank::records
