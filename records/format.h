#pragma once

#include <filesystem>
#include <optional>

#include "rules/game.h"

namespace outflank::records {

class Input;

enum class RecordFormat { kTranscript, kObf, kGgf, kSgf, kPgn, kWthor, kCsv, kJson, kLogistello, kDiagram };

inline constexpr const char* kFormatsRead =
    "transcripts, OBF, drawn boards, GGF, SGF, PGN, WTHOR, CSV with a column of moves, and the saved games "
    "of "
    "Othello Quest, Othello Sensei, Egaroucid and Logistello";

// The format that the extension names, in either case.
std::optional<RecordFormat> format_of_name(const std::filesystem::path& path);

// The text format that the input begins like, with transcripts for all that is none of the others. Reads past
// blank and comment lines, and no further. A table is known only by its header: see CsvReader.
RecordFormat format_of_text(Input& input);

// The one that keeps the most of this game's records: GGF where it can, and else PGN.
RecordFormat fullest_format(const Game& game);

// Throws InputError unless the format can express the game.
void check_format_holds(RecordFormat format, const Game& game);

}  // namespace outflank::records
