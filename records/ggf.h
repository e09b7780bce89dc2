#pragma once

// GGF, the Generic Game Server's format, which the NBoard protocol also uses.

#include <string>
#include <string_view>

#include "records/record.h"

namespace outflank::records {

class GameBuilder;
class Input;

// Throws InputError, naming the ply. Unlike a file's reader, this keeps a forced pass that is written after
// the last disc: over NBoard it says whose turn it is.
Record parse_ggf(std::string_view one_game);

// One line, with no line break. Every pass in the record is written, as PA. Clocks are rounded up
// to whole seconds, which is all that NBoard and NTest can read.
std::string to_ggf(const Record& record);

// For RecordReader: reads the next game, or returns false at the end of the input.
bool read_ggf(Input& input, GameBuilder& game);

}  // namespace outflank::records
