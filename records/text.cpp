#include "records/text.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace outflank::records {

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_one_of(text.front(), " \t\n")) text.remove_prefix(1);
  while (!text.empty() && is_one_of(text.back(), " \t\n")) text.remove_suffix(1);
  return text;
}

std::optional<double> parse_decimal(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && std::abs(value) <= 1000) return value;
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
