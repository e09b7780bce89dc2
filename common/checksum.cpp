#include "common/checksum.h"

#include <fmt/core.h>
#include <zlib.h>

#include <charconv>

namespace outflank::inline common {
namespace {

// Raise it with any change to a stored layout, go on reading the older ones, and add a run to tests/stored/.
constexpr int kFormat = 2;

constexpr const char* kFormatKey = "outflank.format";
constexpr const char* kChecksumKey = "outflank.crc32";
constexpr std::string_view kBlank = "00000000";

// Where a member's text begins, or npos. Found without a parser, since the JSON is not yet known to be sound.
std::size_t find_value(std::string_view head, const char* key) {
  const std::string name = fmt::format("\"{}\":", key);
  const std::size_t start = head.find(name);
  return start == std::string_view::npos ? start : head.find_first_not_of(" \"", start + name.size());
}

std::string checksum(std::string_view head, std::span<const std::string_view> rest) {
  std::uint32_t sum = extend_crc32(0, head);
  for (const std::string_view bytes : rest) sum = extend_crc32(sum, bytes);
  return fmt::format("{:08x}", sum);
}

}  // namespace

std::uint32_t extend_crc32(std::uint32_t before, std::string_view bytes) {
  if (bytes.empty()) return before;  // zlib starts afresh on a null pointer
  return crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::map<std::string, std::string> blank_checksum() {
  return {{kFormatKey, std::to_string(kFormat)}, {kChecksumKey, std::string(kBlank)}};
}

void write_checksum(std::string& head, std::span<const std::string_view> rest) {
  head.replace(find_value(head, kChecksumKey), kBlank.size(), checksum(head, rest));
}

void write_checksum(std::string& head, std::uint32_t sum) {
  head.replace(find_value(head, kChecksumKey), kBlank.size(), fmt::format("{:08x}", sum));
}

bool has_checksum(std::string_view head) {
  return find_value(head, kFormatKey) < head.size() || find_value(head, kChecksumKey) < head.size();
}

void check_format(std::string_view head, const std::string& file_name) {
  const std::size_t start = find_value(head, kFormatKey);
  int format = 0;
  if (start < head.size()) std::from_chars(head.data() + start, head.data() + head.size(), format);
  if (format > kFormat) {
    throw NewerFormat(
        fmt::format("{} was written by a newer Outflank: its format is {}, and this one reads {}", file_name,
                    format, kFormat));
  }
}

bool checksum_matches(std::string head, std::span<const std::string_view> rest) {
  const std::size_t start = find_value(head, kChecksumKey);
  if (start >= head.size()) return false;
  const std::string stated = head.substr(start, kBlank.size());
  head.replace(start, kBlank.size(), kBlank);
  return stated == checksum(head, rest);
}

}  // namespace outflank::inline common
