// Any bytes must give records or a one-line InputError, and every record must survive every writer.

#include <cstdint>
#include <stdexcept>

#include "common/error.h"
#include "records/reader.h"
#include "records/writer.h"

// The parser under test. An unknown extension leaves the choice to the content.
#ifndef FUZZ_EXTENSION
#define FUZZ_EXTENSION "any"
#endif

namespace outflank {
namespace {

void check_round_trip(const records::Record& record, const char* name) {
  const records::RecordFormat format = *records::format_of_name(name);
  const std::string text = records::record_text(record, format);
  records::RecordReader reader(records::Input::Bytes{text}, name, record.start.size());
  const records::Record copy = reader.next().value();
  const bool same_game = copy.start == record.start && copy.moves == record.moves;
  const bool same_names =
      copy.black == record.black && copy.white == record.white && copy.event == record.event;
  if (!same_game || (format != records::RecordFormat::kTranscript && !same_names) || reader.next()) {
    throw std::logic_error("this does not read back as written: " + text);
  }
}

std::optional<records::Record> next_unless_refused(records::RecordReader& reader) {
  try {
    return reader.next();
  } catch (const InputError& error) {
    if (std::string_view(error.what()).find('\n') != std::string_view::npos) throw;
    return std::nullopt;
  }
}

}  // namespace
}  // namespace outflank

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace outflank;
  records::RecordReader reader(records::Input::Bytes{{reinterpret_cast<const char*>(data), size}},
                               "input." FUZZ_EXTENSION);
  while (const std::optional<records::Record> record = next_unless_refused(reader)) {
    for (const char* const name : {"copy.ggf", "copy.sgf", "copy.pgn"}) check_round_trip(*record, name);
    if (record->start == Position(record->start.size())) check_round_trip(*record, "copy.txt");
  }
  // Skipping bad games must come to an end too.
  records::RecordReader skipping(records::Input::Bytes{{reinterpret_cast<const char*>(data), size}},
                                 "input." FUZZ_EXTENSION);
  skipping.skip_bad_games([](const InputError&) {});
  while (next_unless_refused(skipping)) {
  }
  return 0;
}
