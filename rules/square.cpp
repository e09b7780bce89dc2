#include "rules/square.h"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace outflank::inline rules {
namespace {

// Exchanges the bits of `mask` with those `distance` above them.
constexpr Bits64 swap_bits(Bits64 bits, Bits64 mask, int distance) {
  const Bits64 differing = (bits ^ bits >> distance) & mask;
  return bits ^ differing ^ differing << distance;
}

std::optional<Move> parse_square(std::string_view text, int size) {
  if (text.size() < 2 || text[1] == '0') return std::nullopt;
  const int column = text[0] - 'a';
  int row = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, row).ptr != end) return std::nullopt;
  if (column < 0 || column >= size || row < 1 || row > size) return std::nullopt;
  return (row - 1) * size + column;
}

std::optional<LineSet> parse_lines(std::string_view text) {
  const std::size_t plus = text.find('+');
  const auto direction = std::ranges::find(kDirectionNames, text.substr(0, plus)) - kDirectionNames.begin();
  const std::optional<LineSet> rest = plus == std::string_view::npos ? 0 : parse_lines(text.substr(plus + 1));
  if (direction == kDirections || !rest || (*rest >> direction & 1) != 0) return std::nullopt;
  return *rest | 1 << direction;
}

}  // namespace

std::string line_names(LineSet lines) {
  std::string text;
  for (Bits64 left = lines & 255; left != 0;)
    text.append(text.empty() ? "" : "+").append(kDirectionNames[pop_first(left)]);
  return text;
}

std::string move_name(Move move, int size) {
  if (move == kPass) return "pass";
  const Move square = move_square(move);
  const std::string name = static_cast<char>('a' + square % size) + std::to_string(square / size + 1);
  return move == square ? name : name + ':' + line_names(move_lines(move));
}

std::string move_names(const std::vector<Move>& moves, int size) {
  std::string text;
  for (const Move move : moves) text.append(text.empty() ? "" : " ").append(move_name(move, size));
  return text;
}

std::optional<Move> parse_move(std::string_view text, int size) {
  constexpr std::size_t kLongestName = 23;  // a square of three characters, and all eight lines
  if (text.size() > kLongestName) return std::nullopt;
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  if (lower == "pass" || lower == "pa" || lower == "ps" || lower == "--") return kPass;
  const std::size_t colon = lower.find(':');
  const std::optional<Move> square = parse_square(lower.substr(0, colon), size);
  const std::optional<LineSet> lines = colon == std::string::npos ? 0 : parse_lines(lower.substr(colon + 1));
  if (!square || !lines) return std::nullopt;
  return with_lines(*square, *lines);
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

}  // namespace outflank::inline rules
