#pragma once

// Bytes into text. A file says what its charset is, or else it is UTF-8 or Latin-1.

#include <string>
#include <string_view>

namespace outflank::records {

// Latin-1, with quotes and dashes in place of its control codes.
inline constexpr const char* kWesternCharset = "WINDOWS-1252";

// Bytes that are UTF-8 stay as they are, and others are converted from `charset`. Throws InputError if they
// are not text in that either.
std::string to_utf8(std::string_view bytes, const std::string& charset);

}  // namespace outflank::records
