#include "records/reader.h"

#include <fmt/core.h>

#include "common/error.h"
#include "records/ggf.h"
#include "records/obf.h"
#include "records/pgn.h"
#include "records/sgf.h"
#include "records/transcript.h"

namespace outflank::records {

RecordReader::RecordReader(const std::filesystem::path& path, const Game& game)
    : input_(path),
      name_(path == "-" ? "standard input" : path.string()),
      start_(game),
      format_(format_of_name(path)) {
  if (path != "-") folder_ = path.has_parent_path() ? path.parent_path() : ".";
}

RecordReader::RecordReader(Input::Bytes bytes, const std::filesystem::path& name, const Game& game)
    : input_(bytes), name_(name.string()), start_(game), format_(format_of_name(name)) {}

void RecordReader::stop_on(const Interrupt& interrupt) {
  interrupt_ = &interrupt;
  input_.stop_on(interrupt);
}

std::optional<Record> RecordReader::next() {
  const auto stopped = [&] { return interrupt_ != nullptr && interrupt_->raised(); };
  GameBuilder game(start_);
  try {
    if (number_++ == 0) {
      begin();
      check_format_holds(*format_, start_.game());
    }
    if (read(game) && !stopped()) return game.finish();
  } catch (const InputError& error) {
    if (stopped()) return std::nullopt;  // the input only looks cut off
    const std::string ply = format_ == RecordFormat::kObf ? "" : fmt::format(", ply {}", game.ply());
    const std::string line = format_ == RecordFormat::kWthor ? "" : fmt::format(" (line {})", input_.line());
    throw InputError(fmt::format("{}{}{}: {}", where(), ply, line, error.what()));
  }
  return std::nullopt;
}

std::string RecordReader::where() const {
  return fmt::format("{}: {} {}", name_, format_ == RecordFormat::kObf ? "position" : "game", number_);
}

// Not in the constructor, which should not wait on standard input.
void RecordReader::begin() {
  if (input_.looking_at("\x1f\x8b") || input_.looking_at("pk\x03\x04") || input_.looking_at("bzh")) {
    throw InputError("the file is compressed; unpack it first");
  }
  if (!format_ && WthorReader::recognises(input_)) format_ = RecordFormat::kWthor;
  if (format_ == RecordFormat::kWthor) {
    wthor_.emplace(input_);
    if (folder_) wthor_->load_names(*folder_);
    return;
  }
  input_.decode_text();
  if (!format_ || format_ == RecordFormat::kTranscript) format_ = format_of_text(input_);
}

bool RecordReader::read(GameBuilder& game) {
  if (wthor_) return wthor_->read(input_, game);
  if (format_ == RecordFormat::kObf) return read_obf(input_, game);
  if (format_ == RecordFormat::kGgf) return read_ggf(input_, game);
  if (format_ == RecordFormat::kSgf) return read_sgf(input_, game);
  if (format_ == RecordFormat::kPgn) return read_pgn(input_, game);
  return read_transcript(input_, game);
}

std::vector<Record> read_records(const std::filesystem::path& path, const Game& game) {
  RecordReader reader(path, game);
  std::vector<Record> records;
  while (std::optional<Record> record = reader.next()) records.push_back(std::move(*record));
  return records;
}

}  // namespace outflank::records
