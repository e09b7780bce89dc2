#pragma once

// The format version and the checksum of a stored file. Both are members of the JSON that it begins with.
// The checksum is the CRC-32 of the whole file, with "00000000" in the place of its own digits.

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "common/error.h"

namespace outflank::inline common {

// Thrown for a file of a later format. It is not damaged, so recovery must not replace it.
class NewerFormat : public InputError {
 public:
  using InputError::InputError;
};

// The CRC-32 of some bytes, given that of the ones before them. That of none is 0.
std::uint32_t extend_crc32(std::uint32_t before, std::string_view bytes);

// The two members to put in the JSON, before write_checksum() fills in the digits.
std::map<std::string, std::string> blank_checksum();

// Writes the checksum into `head`, which holds the JSON. `rest` is what follows it in the file.
void write_checksum(std::string& head, std::span<const std::string_view> rest = {});

// The same, given the CRC-32 of the whole file with the blank digits.
void write_checksum(std::string& head, std::uint32_t sum);

// Whether either member is there.
bool has_checksum(std::string_view head);

// Throws NewerFormat, naming the file. Call it first: a newer format may differ in all else.
void check_format(std::string_view head, const std::string& file_name);

bool checksum_matches(std::string head, std::span<const std::string_view> rest = {});

}  // namespace outflank::inline common
