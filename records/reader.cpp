#include "records/reader.h"

#include <fmt/core.h>

#include "common/error.h"
#include "records/formats/diagram.h"
#include "records/formats/json.h"
#include "records/formats/logistello.h"
#include "records/formats/obf.h"
#include "records/formats/pgn.h"
#include "records/formats/sgf.h"
#include "records/ggf.h"
#include "records/other_game.h"
#include "records/syntax/properties.h"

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
  while (true) {
    GameBuilder game(start_);
    try {
      ++number_;
      if (!begun_) begin();
      if (!read(game) || stopped()) return std::nullopt;
      game.mark_text_read();
      return game.finish();
    } catch (const InputError& error) {
      if (stopped()) return std::nullopt;  // the input only looks cut off
      if (!report_bad_game_ || !begun_ || input_.has_failed()) {
        if (!of_no_known_kind_ || number_ > 1) rethrow_at(place_in(game), error);
        throw InputError(
            fmt::format("{}: {}. Outflank reads {}", place_in(game), error.what(), kFormatsRead));
      }
      report_bad_game_(InputError(place_in(game) + ": " + error.what()));
    }
    if (input_.peek() == Input::kEnd) return std::nullopt;
    if (!game.is_text_read()) skip_game();
  }
}

bool RecordReader::holds_positions() const {
  return format_ == RecordFormat::kObf || format_ == RecordFormat::kDiagram;
}

std::string RecordReader::place_in(const GameBuilder& game) const {
  const std::string ply = holds_positions() && game.ply() == 1 ? "" : fmt::format(", ply {}", game.ply());
  return where() + ply + (format_ == RecordFormat::kWthor ? "" : fmt::format(" (line {})", input_.line()));
}

std::string RecordReader::where() const {
  return fmt::format("{}: {} {}", name_, holds_positions() ? "position" : "game", number_);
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
  } else {
    input_.decode_text();
    if (!format_ || format_ == RecordFormat::kTranscript || format_ == RecordFormat::kCsv) recognise_text();
  }
  check_format_holds(*format_, start_.game());
  begun_ = true;
}

void RecordReader::recognise_text() {
  const bool named_as_table = format_ == RecordFormat::kCsv;
  format_ = format_of_text(input_);
  const bool begins_with_move = is_digit(input_.peek()) || input_.peek() == '*' || is_digit(input_.peek(1));
  of_no_known_kind_ = format_ == RecordFormat::kTranscript && !begins_with_move;
  if (named_as_table || of_no_known_kind_) csv_ = CsvReader::from_header(input_);
  if (!csv_) return;
  format_ = RecordFormat::kCsv;
  of_no_known_kind_ = false;
}

bool RecordReader::read(GameBuilder& game) {
  if (wthor_) return wthor_->read(input_, game);
  if (csv_) return csv_->read(input_, game);
  if (format_ == RecordFormat::kObf) return read_obf(input_, game);
  if (format_ == RecordFormat::kGgf) return read_ggf(input_, game);
  if (format_ == RecordFormat::kSgf) return read_sgf(input_, game);
  if (format_ == RecordFormat::kPgn) return read_pgn(input_, game);
  if (format_ == RecordFormat::kJson) return read_json_game(input_, game);
  if (format_ == RecordFormat::kLogistello) return read_logistello(input_, game);
  if (format_ == RecordFormat::kDiagram) return read_diagram(input_, game);
  return transcripts_.read(input_, game);
}

// WTHOR and CSV have read all of a game before they find fault with it.
void RecordReader::skip_game() {
  if (holds_positions() || format_ == RecordFormat::kLogistello) input_.skip_line();
  if (format_ == RecordFormat::kGgf || format_ == RecordFormat::kSgf) skip_to_next_root(input_);
  if (format_ == RecordFormat::kPgn) skip_pgn_game(input_);
  if (format_ == RecordFormat::kJson) skip_json_game(input_);
  if (format_ == RecordFormat::kTranscript) TranscriptReader::skip_game(input_);
}

std::vector<Record> read_records(const std::filesystem::path& path, const Game& game) {
  RecordReader reader(path, game);
  std::vector<Record> records;
  while (std::optional<Record> record = reader.next()) records.push_back(std::move(*record));
  return records;
}

}  // namespace outflank::records
