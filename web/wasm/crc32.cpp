// The one function of zlib that the core calls, from Boost's headers. Emscripten would download zlib's
// source.

#include <zlib.h>

#include <boost/crc.hpp>
#include <cstdint>

extern "C" uLong crc32_z(uLong crc, const Bytef* bytes, z_size_t size) {
  // Boost goes on from a remainder, which is a checksum with its bits inverted and in the other order.
  boost::crc_32_type sum(__builtin_bitreverse32(~static_cast<std::uint32_t>(crc)));
  sum.process_bytes(bytes, size);
  return sum.checksum();
}
