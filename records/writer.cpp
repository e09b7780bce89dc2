#include "records/writer.h"

#include <fmt/core.h>

#include <cstdio>

#include "common/error.h"
#include "records/ggf.h"
#include "records/pgn.h"
#include "records/sgf.h"
#include "records/transcript.h"

namespace outflank {
namespace {

RecordFormat writable_format(const std::filesystem::path& path) {
  const std::optional<RecordFormat> format = path == "-" ? RecordFormat::kTranscript : format_of_name(path);
  if (!format || format == RecordFormat::kObf || format == RecordFormat::kWthor) {
    throw InputError(fmt::format("cannot write games to {}: the name must end in .txt, .ggf, .sgf or .pgn",
                                 path.string()));
  }
  return *format;
}

}  // namespace

RecordWriter::RecordWriter(const std::filesystem::path& path) : format_(writable_format(path)) {
  if (path != "-") file_.emplace(path);
}

bool RecordWriter::can_hold(const Position& start) const {
  return format_ != RecordFormat::kTranscript || start == Position(size_.value_or(start.size()));
}

void RecordWriter::write(const Record& record) {
  const int size = record.start.size();
  if (!can_hold(record.start)) {
    const std::string what = record.start == Position(size)
                                 ? fmt::format("both {0}x{0} and {1}x{1} games", *size_, size)
                                 : "a game from a set-up position";
    throw InputError(fmt::format("transcripts cannot hold {}; write .ggf, .sgf or .pgn", what));
  }
  size_ = size;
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
  if (format == RecordFormat::kGgf) return to_ggf(record) + "\n";
  if (format == RecordFormat::kSgf) return to_sgf(record) + "\n";
  if (format == RecordFormat::kPgn) return to_pgn(record) + "\n";
  const std::string moves = to_transcript(record);
  return (moves.empty() ? "*" : moves) + "\n";  // a blank line would not read back as a game
}

}  // namespace outflank
