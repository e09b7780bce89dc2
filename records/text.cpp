#include "records/text.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdint>
#include <locale>
#include <sstream>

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

// A stream, because libc++ has no std::from_chars for doubles, and strtod heeds the locale.
std::optional<double> parse_decimal(std::string_view text, double limit) {
  if (text.empty()) return std::nullopt;
  std::istringstream stream{std::string(trimmed(text))};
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

std::string clean_name(std::string_view bytes, const std::string& charset) {
  std::string name(bytes);
  if (std::ranges::any_of(bytes, [](unsigned char c) { return c > 127; })) {
    // Windows-1252 is Latin-1 with quotes and dashes in place of most of its control codes.
    for (const char* const candidate : {"UTF-8", charset.c_str(), "WINDOWS-1252", "ISO-8859-1"}) {
      if (*candidate == '\0') continue;
      name.clear();
      Decoder decoder(candidate);
      if (decoder.decode(bytes, name) && !decoder.has_leftover()) break;
    }
  }
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' '; }, ' ');
  return name == "?" ? "" : name;
}

bool is_utf8_beyond_ascii(std::string_view bytes) {
  std::string text;
  return std::ranges::any_of(bytes, [](unsigned char c) { return c > 127; }) &&
         Decoder("UTF-8").decode(bytes, text);
}

Decoder::Decoder(const std::string& charset) : converter_(iconv_open("UTF-8", charset.c_str())) {}

Decoder::~Decoder() {
  if (is_open()) iconv_close(converter_);
}

bool Decoder::is_open() const { return reinterpret_cast<std::intptr_t>(converter_) != -1; }

bool Decoder::decode(std::string_view bytes, std::string& text) {
  if (!is_open()) return false;
  leftover_ += bytes;
  char* in = leftover_.data();
  std::size_t in_left = leftover_.size();
  std::size_t out_left = 4 * in_left;
  text.resize(text.size() + out_left);
  char* out = text.data() + text.size() - out_left;
  const bool valid =
      iconv(converter_, &in, &in_left, &out, &out_left) != static_cast<std::size_t>(-1) || errno == EINVAL;
  text.resize(text.size() - out_left);
  leftover_.erase(0, leftover_.size() - in_left);
  return valid;
}

}  // namespace outflank::records
