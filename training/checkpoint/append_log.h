#pragma once

// The metrics and the sample games are append-only logs of plain text. They have no room for a checksum, so
// each save notes how far they had come.

#include <cstdint>
#include <filesystem>

#include "common/interrupt.h"

namespace outflank::training {

// The length and the checksum of the start of a file.
struct Extent {
  std::uintmax_t bytes = 0;
  std::uint32_t crc32 = 0;

  friend bool operator==(const Extent&, const Extent&) = default;
};

// The whole file, which is made if it is missing. Only what follows `known` is read.
Extent extent_of(const std::filesystem::path& file, Extent known = {});

// The whole of a file that is only read. An interrupt cuts it short. Throws InputError unless it is a regular
// file.
Extent read_extent(const std::filesystem::path& file, const Interrupt& interrupt);

bool begins_with(const std::filesystem::path& file, Extent extent);

// To at most `bytes`, and to whole lines even if something else has shortened or edited the file.
void cut_back(const std::filesystem::path& file, std::uintmax_t bytes);

}  // namespace outflank::training
