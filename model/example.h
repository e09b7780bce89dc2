#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <variant>
#include <vector>

#include "common/tensor_file.h"
#include "model/evaluator.h"
#include "rules/variants.h"

namespace outflank::model {

// A position and what a network should say of it, all with the mover first. Replay files hold these as they
// lie in memory, so a change of layout is a change of format.
template <class Rules>
struct Example {
  using Bits = typename Rules::Bits;
  static constexpr std::size_t kValues = Rules::kMostSeats == 2 ? 1 : Rules::kMostSeats;

  typename Rules::Input planes;
  std::array<Bits, Rules::kMostSeats> final_discs{};  // the ownership target
  std::array<float, kValues> value{};                 // the value target
  std::array<float, kValues> outcome{};               // how the game did end

  // By bit number, 255 times the square root of the probability, which keeps small ones apart from zero.
  std::array<std::uint8_t, 64 * kWords<Bits>> policy{};

  void set_probability(int bit, float probability) {
    policy[bit] = static_cast<std::uint8_t>(std::lrint(255 * std::sqrt(probability)));
  }

  // These sum to 1 but for rounding.
  [[nodiscard]] float probability(int bit) const {
    return static_cast<float>(policy[bit] * policy[bit]) / (255 * 255);
  }

  [[nodiscard]] Example transformed(int symmetry, int size) const {
    const auto move = [&](Bits& bits) { bits = transform_bits(bits, symmetry, size); };
    Example example{planes, final_discs, value, outcome};
    example.planes.for_each_set(move);
    for (Bits& discs : example.final_discs) move(discs);
    for (Bits legal = planes.legal; legal;) {
      const int bit = pop_first(legal);
      const bool is_square = bit < size * kStride<Bits>;
      example.policy[is_square ? transform_bit<Bits>(bit, symmetry, size) : bit] = policy[bit];
    }
    return example;
  }

  // Whether one that was read from a file is safe to learn from. `area` is the board's.
  [[nodiscard]] bool is_sound(const Bits& area, int size) const {
    Bits squares{};
    auto sets = planes;
    sets.for_each_set([&](const Bits& bits) { squares |= bits; });
    for (const Bits& discs : final_discs) squares |= discs;
    const int past_board = size * kStride<Bits>;  // where Royal Reversi's two answers are
    const bool legal_fits = !(planes.legal & ~squares) ||
                            planes.legal == (single<Bits>(past_board) | single<Bits>(past_board + 1));
    const auto in_range = [](float number) { return std::abs(number) <= 1.001F; };
    return planes.legal && !(squares & ~area) && legal_fits && std::ranges::all_of(value, in_range) &&
           std::ranges::all_of(outcome, in_range);
  }
};

static_assert(sizeof(Example<Othello<Bits64>>) == 112 && sizeof(Example<Othello<Bits256>>) == 424);

template <class Rules>
using ExampleList = std::vector<Example<Rules>>;

// Examples of one game, in its rules' own type.
using Examples = Games::Variant<ExampleList>;

Examples no_examples(const Game& game);
std::size_t example_bytes(const Game& game);

// Where write_targets() writes, a row for each example.
struct TargetArrays {
  float* policy;     // [policy_size]; the entries of illegal moves are left as they are
  float* mask;       // [policy_size]: set to 0 for the legal moves
  float* value;      // [values]
  float* ownership;  // [values, squares], over zeros: 1 where that seat ends up, or -1 for a sole opponent
};

// Also makes the batch hold the examples' positions.
void write_targets(const Encoding& encoding, const Examples& examples, Batch& batch, TargetArrays out);

// Rows of a replay window as float32 tensors, for other programs: `board`, `policy`, `ownership`, and `value`
// and `outcome` for every seat.
TensorFile unpack_examples(const Game& game, std::span<const std::byte> rows);

}  // namespace outflank::model
