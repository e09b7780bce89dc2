#pragma once

// Small text tools for the formats. Letters and digits are ASCII's, whatever the locale.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/text.h"

namespace outflank::records {

constexpr bool is_digit(int c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(int c) { return c >= 'A' && c <= 'Z'; }
constexpr int to_lower(int c) { return is_upper(c) ? c - 'A' + 'a' : c; }
constexpr bool is_letter(int c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_one_of(int c, std::string_view set) {
  return c >= 0 && set.find(static_cast<char>(c)) != std::string_view::npos;
}

std::string_view trimmed(std::string_view text);

// The fields between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

// With a hyphen for the minus sign and the dash that spreadsheets and papers write.
std::string with_plain_minus(std::string_view text);

// The whole text as a decimal number, with or without a sign, between -limit and limit.
std::optional<double> parse_decimal(std::string_view text, double limit = 1000);

// The same, if it is whole.
std::optional<int> parse_whole(std::string_view text);

// The start of the text, in quotes and safe to print in a one-line message.
std::string excerpt(std::string_view text);

// Puts a backslash before each backslash and each `closer`.
std::string escaped(std::string_view text, char closer);

// A name as one line of UTF-8; "?" stands for none. Throws InputError, which quotes it, if it is not text.
std::string clean_name(std::string_view bytes);

}  // namespace outflank::records
