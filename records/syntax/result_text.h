#pragma once

// Results as files and people write them, always with Black first.

#include <optional>
#include <string>
#include <string_view>

#include "records/record.h"

namespace outflank::records {

// From discs ("33-31"), points ("1-0", "1/2-1/2"), a signed margin ("+2"), a word ("black", "draw") or SGF's
// form
// ("B+2", "W+Time", "0"). Nothing for a game without a result ("*", "?", "Void"). Throws InputError
// otherwise.
std::optional<Verdict> parse_result(std::string_view text);

// From one side's discs and the other's, which may be empty for the rest of the board. Nothing if they are
// unknown: empty, below zero, or both zero. Throws InputError.
std::optional<Verdict> parse_disc_counts(std::string_view black, std::string_view white, int squares);

// Why the game ended, from a field that is meant to say so, in any words: "time forfeit", "Ann won on time".
// The record's names are passed over.
Verdict::Reason parse_termination(std::string_view text, const Record& record);

// The same from a game's closing comment. That may be about anything, so only set phrases count.
Verdict::Reason reason_in_comment(std::string_view comment);

// Such as "33-31", "1-0" for a win without a score, or "*". For two players.
std::string result_text(const Record& record);

}  // namespace outflank::records
