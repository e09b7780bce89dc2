#include "training/checkpoint/append_log.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "common/checksum.h"
#include "common/files.h"

namespace outflank::training {
namespace {

// It stops short if the file does.
Extent read_on(const std::filesystem::path& file, Extent extent, std::uintmax_t end) {
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(extent.bytes));
  for (std::array<char, 1 << 16> buffer; stream && extent.bytes < end;) {
    stream.read(buffer.data(),
                static_cast<std::streamsize>(std::min<std::uintmax_t>(buffer.size(), end - extent.bytes)));
    const std::string_view piece(buffer.data(), stream.gcount());
    extent = {extent.bytes + piece.size(), extend_crc32(extent.crc32, piece)};
  }
  return extent;
}

}  // namespace

Extent extent_of(const std::filesystem::path& file, Extent known) {
  append_to_file(file, "");
  const std::uintmax_t size = std::filesystem::file_size(file);
  return read_on(file, size < known.bytes ? Extent() : known, size);
}

Extent read_extent(const std::filesystem::path& file, const Interrupt& interrupt) {
  constexpr std::uintmax_t kStride = 64 << 20;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw InputError("cannot read " + file.string() + ": " + error.message());
  Extent extent;
  for (std::uintmax_t done = 0; done < size && !interrupt.raised(); done += kStride)
    extent = read_on(file, extent, std::min(size, done + kStride));
  return extent;
}

bool begins_with(const std::filesystem::path& file, Extent extent) {
  return read_on(file, {}, extent.bytes) == extent;
}

void cut_back(const std::filesystem::path& file, std::uintmax_t bytes) {
  if (!std::filesystem::exists(file)) return;
  std::ifstream stream(file, std::ios::binary);
  bytes = std::min(bytes, std::filesystem::file_size(file));
  while (bytes > 0 && stream.seekg(static_cast<std::streamoff>(bytes - 1)).get() != '\n') --bytes;
  std::filesystem::resize_file(file, bytes);
}

}  // namespace outflank::training
