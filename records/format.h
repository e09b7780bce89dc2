#pragma once

#include <filesystem>
#include <optional>

#include "rules/game.h"

namespace outflank::records {

class Input;

enum class RecordFormat { kTranscript, kObf, kGgf, kSgf, kPgn, kWthor };

// The format that the extension names, in either case.
std::optional<RecordFormat> format_of_name(const std::filesystem::path& path);

// The text format that the input begins like. Reads past blank and comment lines, and no further.
RecordFormat format_of_text(Input& input);

// Throws InputError unless the format can express the game.
void check_format_holds(RecordFormat format, const Game& game);

}  // namespace outflank::records
