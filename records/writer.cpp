#include "records/writer.h"

#include <fmt/core.h>

#include <fstream>
#include <utility>

#include "common/error.h"
#include "records/formats/obf.h"
#include "records/formats/pgn.h"
#include "records/formats/sgf.h"
#include "records/ggf.h"
#include "records/reader.h"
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

// The first game shows what the file is. A transcript that is of another game fails at its first move.
void check_takes_more(const std::filesystem::path& archive, RecordFormat format, const Game& game) {
  if (Input(archive).decode_text()) throw InputError("its text is not UTF-8");
  RecordReader reader(archive, game);
  if (reader.next() && reader.format() != format)
    throw InputError("it is not in the format that its name says");
}

bool ends_in_line_break(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return stream.seekg(-1, std::ios::end).get() == '\n';
}

}  // namespace

RecordWriter::RecordWriter(Output output, Content content)
    : format_(writable_format(output.path(), content)), output_(std::move(output)) {}

RecordWriter RecordWriter::adding_to(Output archive, const Game& game, Content content) {
  const std::filesystem::path path = archive.path();
  RecordWriter writer(std::move(archive), content);
  std::error_code missing;
  if (path == "-" || std::filesystem::file_size(path, missing) == 0 || missing) return writer;
  try {
    check_takes_more(path, writer.format_, game);
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("cannot add games to {}, so name another file: {}", path.string(), error.what()));
  }
  writer.needs_line_break_ = !ends_in_line_break(path);
  return writer;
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
    what = game_->traits().has_standard_records && game.traits().has_standard_records
               ? fmt::format("both {0}x{0} and {1}x{1} games", game_->size, game.size)
               : fmt::format("both {} and {}", game_->name(), game.name());
  } else {
    return;
  }
  throw InputError(fmt::format("transcripts cannot hold {}; write {}.pgn", what,
                               game.traits().has_standard_records ? ".ggf, .sgf or " : ""));
}

void RecordWriter::write(const Record& record) {
  check_holds(record.start);
  game_ = record.start.game();
  const std::string text = record_text(record, format_);
  if (std::exchange(needs_line_break_, false)) output_.write("\n");
  output_.write(text);
}

std::string record_text(const Record& record, RecordFormat format) {
  check_format_holds(format, record.start.game());
  if (format == RecordFormat::kObf) return to_obf(record) + "\n";
  if (format == RecordFormat::kGgf) return to_ggf(record) + "\n";
  if (format == RecordFormat::kSgf) return to_sgf(record) + "\n";
  if (format == RecordFormat::kPgn) return to_pgn(record) + "\n";
  const std::string moves = to_transcript(record);
  if (record.start != Position(record.start.game())) {
    check_format_holds(RecordFormat::kObf, record.start.game());
    return fmt::format("{} {}\n", to_obf({.start = record.start}), moves);
  }
  return (moves.empty() ? "*" : moves) + "\n";  // a blank line would not read back as a game
}

}  // namespace outflank::records
