#pragma once

// Bitboards: sets of squares. Two layouts cover every board: one word in rows of 8, and four words in rows of
// 16. The square in row r and column c is bit r * kStride + c; a smaller board leaves the other bits clear.

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

namespace outflank::inline rules {

using Bits64 = std::uint64_t;

struct Bits256 {
  std::array<std::uint64_t, 4> words{};  // least significant first

  friend constexpr auto operator<=>(const Bits256&, const Bits256&) = default;
  explicit constexpr operator bool() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }

  constexpr Bits256& operator&=(const Bits256& other) {
    for (int i = 0; i < 4; ++i) words[i] &= other.words[i];
    return *this;
  }
  constexpr Bits256& operator|=(const Bits256& other) {
    for (int i = 0; i < 4; ++i) words[i] |= other.words[i];
    return *this;
  }
  constexpr Bits256& operator^=(const Bits256& other) {
    for (int i = 0; i < 4; ++i) words[i] ^= other.words[i];
    return *this;
  }
  friend constexpr Bits256 operator&(Bits256 a, const Bits256& b) { return a &= b; }
  friend constexpr Bits256 operator|(Bits256 a, const Bits256& b) { return a |= b; }
  friend constexpr Bits256 operator^(Bits256 a, const Bits256& b) { return a ^= b; }
  constexpr Bits256 operator~() const { return {{~words[0], ~words[1], ~words[2], ~words[3]}}; }

  // Both shifts are by 1 to 63 bits.
  constexpr Bits256 operator<<(int n) const {
    return {{words[0] << n, words[1] << n | words[0] >> (64 - n), words[2] << n | words[1] >> (64 - n),
             words[3] << n | words[2] >> (64 - n)}};
  }
  constexpr Bits256 operator>>(int n) const {
    return {{words[0] >> n | words[1] << (64 - n), words[1] >> n | words[2] << (64 - n),
             words[2] >> n | words[3] << (64 - n), words[3] >> n}};
  }
};

template <class Bits>
inline constexpr int kWords = std::is_same_v<Bits, Bits64> ? 1 : 4;

template <class Bits>
inline constexpr int kStride = kWords<Bits> == 1 ? 8 : 16;

constexpr int stride_for(int size) { return size <= 8 ? 8 : 16; }
constexpr int words_for(int size) { return size <= 8 ? 1 : 4; }

// Calls `function` with an empty set of the layout for this size, so that the choice is made once, outside
// any hot loop:  with_layout(size, [&]<class Bits>(Bits) { ... });
template <class Function>
decltype(auto) with_layout(int size, Function&& function) {
  if (size <= 8) return function(Bits64{});
  return function(Bits256{});
}

template <class Bits>
constexpr Bits single(int bit) {
  if constexpr (std::is_same_v<Bits, Bits64>) {
    return Bits64{1} << bit;
  } else {
    Bits256 bits;
    bits.words[bit / 64] = Bits64{1} << (bit % 64);
    return bits;
  }
}

// Code that holds a board of either layout keeps a small one in the first of four words.
constexpr Bits256 widened(Bits64 bits) { return {{bits}}; }
constexpr Bits256 widened(const Bits256& bits) { return bits; }

template <class Bits>
constexpr Bits narrowed(const Bits256& bits) {
  if constexpr (std::is_same_v<Bits, Bits64>) {
    return bits.words[0];
  } else {
    return bits;
  }
}

constexpr bool contains(Bits64 bits, int bit) { return (bits >> bit & 1) != 0; }
constexpr bool contains(const Bits256& bits, int bit) { return contains(bits.words[bit / 64], bit % 64); }

constexpr int count(Bits64 bits) { return std::popcount(bits); }
constexpr int count(const Bits256& bits) {
  return count(bits.words[0]) + count(bits.words[1]) + count(bits.words[2]) + count(bits.words[3]);
}

// Removes the lowest bit of a set that is not empty, and returns its number.
constexpr int pop_first(Bits64& bits) {
  const int bit = std::countr_zero(bits);
  bits &= bits - 1;
  return bit;
}
constexpr int pop_first(Bits256& bits) {
  int word = 0;
  while (word < 3 && bits.words[word] == 0) ++word;
  return 64 * word + pop_first(bits.words[word]);
}

// The number of a set's nth lowest bit, counting from 0.
template <class Bits>
constexpr int nth(Bits bits, int n) {
  for (; n > 0; --n) pop_first(bits);
  return pop_first(bits);
}

// The squares of `rows` rows from the top and of columns `first_column` up to, but not including,
// `end_column`.
template <class Bits>
constexpr Bits rectangle(int rows, int first_column, int end_column) {
  Bits bits{};
  for (int row = 0; row < rows; ++row) {
    for (int column = first_column; column < end_column; ++column) {
      bits |= single<Bits>(row * kStride<Bits> + column);
    }
  }
  return bits;
}

// Every square of a board.
template <class Bits>
constexpr Bits board_area(int size) {
  return rectangle<Bits>(size, 0, size);
}

}  // namespace outflank::inline rules
