#include "records/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>

#include "common/error.h"
#include "records/encoding.h"

namespace outflank::records {

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_one_of(text.front(), " \t\n")) text.remove_prefix(1);
  while (!text.empty() && is_one_of(text.back(), " \t\n")) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    fields.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.push_back(text);
  return fields;
}

std::string with_plain_minus(std::string_view text) {
  std::string plain(text);
  for (const std::string_view dash : {"\u2212", "\u2013"}) {
    for (std::size_t at = plain.find(dash); at != std::string::npos; at = plain.find(dash, at))
      plain.replace(at, dash.size(), "-");
  }
  return plain;
}

// A stream, because libc++ has no std::from_chars for doubles, and strtod heeds the locale.
std::optional<double> parse_decimal(std::string_view text, double limit) {
  if (text.empty()) return std::nullopt;
  std::istringstream stream{with_plain_minus(trimmed(text))};
  stream.imbue(std::locale::classic());
  double value = 0;
  if (stream >> value && stream.eof() && std::abs(value) <= limit) return value;
  return std::nullopt;
}

std::optional<int> parse_whole(std::string_view text) {
  const std::optional<double> value = parse_decimal(text);
  if (!value || *value != std::floor(*value)) return std::nullopt;
  return static_cast<int>(*value);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLength = 20;
  text = text.substr(0, text.find_first_of("\r\n"));
  std::string shown;
  for (const unsigned char c : text.substr(0, kLength)) {
    shown += c >= ' ' && c <= '~' ? std::string(1, c) : fmt::format("\\x{:02x}", c);
  }
  return fmt::format("'{}{}'", shown, text.size() > kLength ? "..." : "");
}

std::string escaped(std::string_view text, char closer) {
  std::string safe;
  for (const char c : text) {
    if (c == '\\' || c == closer) safe += '\\';
    safe += c;
  }
  return safe;
}

std::string clean_name(std::string_view bytes) {
  try {
    std::string name = to_utf8(bytes, kWesternCharset);
    std::ranges::replace_if(name, [](unsigned char c) { return c < ' '; }, ' ');
    return name == "?" ? "" : name;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read the name {}: {}", excerpt(bytes), error.what()));
  }
}

}  // namespace outflank::records
