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

// The whole text as a decimal number, with or without a sign, between -limit and limit.
std::optional<double> parse_decimal(std::string_view text, double limit = 1000);

// The same, if it is whole.
std::optional<int> parse_whole(std::string_view text);

// The start of the text, in quotes and safe to print in a one-line message.
std::string excerpt(std::string_view text);

// Puts a backslash before each backslash and each `closer`.
std::string escaped(std::string_view text, char closer);

// A name as one line of UTF-8; "?" stands for none. Bytes that are not UTF-8 already are read in the
// charset that the file declares, or else as Latin-1.
std::string clean_name(std::string_view bytes, const std::string& charset = "");

// Whether the bytes are UTF-8, perhaps cut short, and not all ASCII.
bool is_utf8_beyond_ascii(std::string_view bytes);

// Converts to UTF-8, a piece at a time.
class Decoder {
 public:
  explicit Decoder(const std::string& charset);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder();

  // Appends to `text`, and keeps a split character for the next call. False, after converting what comes
  // before, for bytes that are not in the charset, or a charset that is unknown.
  bool decode(std::string_view bytes, std::string& text);
  [[nodiscard]] bool has_leftover() const { return !leftover_.empty(); }

 private:
  [[nodiscard]] bool is_open() const;

  void* converter_;  // an iconv_t
  std::string leftover_;
};

}  // namespace outflank::records
