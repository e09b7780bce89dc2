#include "rules/square.h"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace outflank {
namespace {

// Exchanges the bits of `mask` with those `distance` above them.
constexpr Bits64 swap_bits(Bits64 bits, Bits64 mask, int distance) {
  const Bits64 differing = (bits ^ bits >> distance) & mask;
  return bits ^ differing ^ differing << distance;
}

}  // namespace

std::string move_name(Move move, int size) {
  if (move == kPass) return "pass";
  return static_cast<char>('a' + move % size) + std::to_string(move / size + 1);
}

std::optional<Move> parse_move(std::string_view text, int size) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  if (lower == "pass" || lower == "pa" || lower == "--") return kPass;
  if (lower.size() < 2 || lower[1] == '0') return std::nullopt;
  const int column = lower[0] - 'a';
  int row = 0;
  const char* const end = lower.data() + lower.size();
  if (std::from_chars(lower.data() + 1, end, row).ptr != end) return std::nullopt;
  if (column < 0 || column >= size || row < 1 || row > size) return std::nullopt;
  return (row - 1) * size + column;
}

Bits64 transform_bits(Bits64 bits, int symmetry, int size) {
  const int margin = 8 - size;  // mirroring the whole word moves a small board to the far side
  if ((symmetry & 4) != 0) {
    bits = swap_bits(bits, 0x00000000f0f0f0f0, 28);
    bits = swap_bits(bits, 0x0000cccc0000cccc, 14);
    bits = swap_bits(bits, 0x00aa00aa00aa00aa, 7);
  }
  if ((symmetry & 1) != 0) {
    bits = swap_bits(bits, 0x0f0f0f0f0f0f0f0f, 4);
    bits = swap_bits(bits, 0x3333333333333333, 2);
    bits = swap_bits(bits, 0x5555555555555555, 1) >> margin;
  }
  if ((symmetry & 2) != 0) bits = __builtin_bswap64(bits) >> (8 * margin);
  return bits;
}

Bits256 transform_bits(Bits256 bits, int symmetry, int size) {
  Bits256 moved;
  while (bits) moved |= single<Bits256>(transform_bit<Bits256>(pop_first(bits), symmetry, size));
  return moved;
}

}  // namespace outflank
