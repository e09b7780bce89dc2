#include "records/format.h"

#include <fmt/core.h>

#include <array>

#include "common/error.h"
#include "records/formats/diagram.h"
#include "records/formats/json.h"
#include "records/formats/logistello.h"
#include "records/formats/obf.h"
#include "records/input.h"

namespace outflank::records {

std::optional<RecordFormat> format_of_name(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".txt") return RecordFormat::kTranscript;
  if (extension == ".obf" || extension == ".scr") return RecordFormat::kObf;
  if (extension == ".ggf") return RecordFormat::kGgf;
  if (extension == ".sgf") return RecordFormat::kSgf;
  if (extension == ".pgn") return RecordFormat::kPgn;
  if (extension == ".wtb") return RecordFormat::kWthor;
  if (extension == ".csv" || extension == ".tsv") return RecordFormat::kCsv;
  return std::nullopt;
}

RecordFormat format_of_text(Input& input) {
  for (input.skip_blank_lines(); input.peek() == ';'; input.skip_blank_lines()) input.skip_line();
  if (begins_like_json(input)) return RecordFormat::kJson;
  if (input.peek() == '[') return RecordFormat::kPgn;
  if (begins_like_logistello(input)) return RecordFormat::kLogistello;
  if (begins_like_diagram(input)) return RecordFormat::kDiagram;
  if (begins_like_obf(input)) return RecordFormat::kObf;

  std::size_t offset = 0;  // past a GGF archive's count of games
  while (offset < 8 && (is_digit(input.peek(offset)) || input.peek(offset) == ' ')) ++offset;
  if (input.peek(offset) != '(') return RecordFormat::kTranscript;
  const std::string head = lower_case(input.ahead(1024));
  const std::size_t type = head.find("gm[");
  const bool ggf =
      type == std::string::npos ? head.find("bo[") != std::string::npos : is_letter(head[type + 3]);
  return ggf ? RecordFormat::kGgf : RecordFormat::kSgf;
}

RecordFormat fullest_format(const Game& game) {
  return game.traits().has_standard_records ? RecordFormat::kGgf : RecordFormat::kPgn;
}

void check_format_holds(RecordFormat format, const Game& game) {
  constexpr std::array kNames = {
      "a transcript",        "OBF",          "GGF", "SGF", "PGN", "WTHOR", "CSV", "JSON",
      "Logistello's format", "a drawn board"};
  if (game.traits().has_standard_records || format == RecordFormat::kTranscript ||
      format == RecordFormat::kPgn || format == RecordFormat::kCsv)
    return;
  if ((format == RecordFormat::kObf || format == RecordFormat::kDiagram) && !game.limited_supply) return;
  throw InputError(fmt::format("{} cannot hold {}; use transcripts (.txt) or .pgn",
                               kNames[static_cast<int>(format)], game.name()));
}

}  // namespace outflank::records
