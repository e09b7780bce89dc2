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

// How much each of an example's targets counts, in parts of kFull. One that is unknown weighs nothing.
struct TargetWeights {
  static constexpr std::uint16_t kFull = 1 << 15;

  std::uint16_t policy = kFull;
  std::uint16_t value = kFull;
  std::uint16_t ownership = kFull;

  // 1 for a win without a score. Its value target is the narrowest win's, and any wider one is as right.
  std::uint16_t value_is_bound = 0;
};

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

  TargetWeights weights;

  void set_probability(int bit, float probability) {
    policy[bit] = static_cast<std::uint8_t>(std::lrint(255 * std::sqrt(probability)));
  }

  // These sum to 1 but for rounding.
  [[nodiscard]] float probability(int bit) const {
    return static_cast<float>(policy[bit] * policy[bit]) / (255 * 255);
  }

  [[nodiscard]] Example transformed(int symmetry, int size) const {
    const auto move = [&](Bits& bits) { bits = transform_bits(bits, symmetry, size); };
    Example example{planes, final_discs, value, outcome, {}, weights};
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
           std::ranges::all_of(outcome, in_range) &&
           std::max({weights.policy, weights.value, weights.ownership}) <= TargetWeights::kFull;
  }
};

static_assert(sizeof(Example<Othello<Bits64>>) == 120 && sizeof(Example<Othello<Bits256>>) == 432);

template <class Rules>
using ExampleList = std::vector<Example<Rules>>;

// Examples of one game, in its rules' own type.
using Examples = Games::Variant<ExampleList>;

Examples no_examples(const Game& game);
std::size_t example_bytes(const Game& game);

// Stored rows of `row_bytes` that begin with an example, in today's layout. Those of format 1 lack the
// weights, and get full ones. Any other tensor comes back as it is.
Tensor with_target_weights(Tensor rows, std::size_t example_bytes, std::size_t row_bytes);

// Orders the examples by their number of discs.
void sort_by_discs(Examples& examples);

// Where write_targets() writes, a row for each example.
struct TargetArrays {
  // The columns of `weights`. The value has one for each way in which an estimate can be wrong.
  enum Weight : std::uint8_t { kPolicy, kValueTooLow, kValueTooHigh, kOwnership, kWeights };

  float* policy;     // [policy_size]; the entries of illegal moves are left as they are
  float* mask;       // [policy_size]: set to 0 for the legal moves
  float* value;      // [values]
  float* ownership;  // [values, squares]: 1 where that seat ends up, -1 for a sole opponent, or else 0
  float* weights;    // [kWeights]
};

// What the mask holds for the other moves: far enough to vanish, and near enough that exp() stays on its fast
// path.
inline constexpr float kIllegalLogit = -60;

// Also makes the batch hold the examples' positions.
void write_targets(const Encoding& encoding, const Examples& examples, Batch& batch, TargetArrays out);

// Rows of a replay window as float32 tensors, for other programs: `board`, `policy`, `ownership`, `value` and
// `outcome` for every seat, and the weights of the three targets.
TensorFile unpack_examples(const Game& game, std::span<const std::byte> rows);

}  // namespace outflank::model
