#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace outflank::inline common {

// Splits at white space.
std::vector<std::string> words_of(std::string_view text);

// As words_of(), but quotes and backslashes keep spaces within a word. Nothing is expanded, and on
// Windows a backslash is only part of a path. Throws InputError for a quote left open.
std::vector<std::string> command_words(std::string_view command);

std::string lower_case(std::string_view text);

}  // namespace outflank::inline common
