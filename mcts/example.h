#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <variant>
#include <vector>

#include "mcts/evaluator.h"
#include "rules/square.h"

namespace outflank {

// A position and what a network should say of it, all from the mover's point of view. Replay files hold these
// as they lie in memory, so a change of layout is a change of format.
template <class Bits>
struct Example {
  Planes<Bits> planes;
  Board<Bits> final_discs;  // the ownership target
  float value = 0;          // the value target
  float outcome = 0;        // how the game did end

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
    const auto moved = [&](const Bits& bits) { return transform_bits(bits, symmetry, size); };
    Example example{{{moved(planes.board.mover), moved(planes.board.opponent)}, moved(planes.legal)},
                    {moved(final_discs.mover), moved(final_discs.opponent)},
                    value,
                    outcome};
    for (Bits legal = planes.legal; legal;) {
      const int bit = pop_first(legal);
      example.policy[transform_bit<Bits>(bit, symmetry, size)] = policy[bit];
    }
    return example;
  }
};

static_assert(sizeof(Example<Bits64>) == 112 && sizeof(Example<Bits256>) == 424);

// Examples of one game, in its layout.
using Examples = std::variant<std::vector<Example<Bits64>>, std::vector<Example<Bits256>>>;

inline Examples no_examples(const Game& game) {
  return with_layout(game.size, []<class Bits>(Bits) { return Examples(std::vector<Example<Bits>>()); });
}

}  // namespace outflank
