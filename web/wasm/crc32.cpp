// The one function of zlib that the core calls. Emscripten would download the library's source for it.

#include <zlib.h>

#include <array>
#include <cstdint>

extern "C" uLong crc32_z(uLong crc, const Bytef* bytes, z_size_t size) {
  static constexpr auto kTable = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
      table[byte] = byte;
      for (int bit = 0; bit < 8; ++bit) table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * 0xedb88320;
    }
    return table;
  }();
  auto sum = ~static_cast<std::uint32_t>(crc);
  for (z_size_t i = 0; i < size; ++i) sum = sum >> 8 ^ kTable[(sum ^ bytes[i]) & 255];
  return ~sum;
}
