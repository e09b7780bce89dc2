#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "rules/game.h"

namespace outflank::model {

// What goes into a game's networks and what comes out. Evaluators, the learner and the exporters all work
// from this, and know nothing else of the variant.
//
// A position is a row of `row_words` words: `bit_planes` sets of squares, of `words` words each, and then a
// byte for each further plane, which is constant over the board. Entry n of a plane or of the policy is bit
// bit_of(n, size) of a set. The third set has the legal actions; its bits past the board are the choices.
struct Encoding {
  static constexpr int kAskedPlane = 3;  // if there are choices, the squares that they are about

  explicit Encoding(const Game& game);

  int size;
  int words;
  int row_words;
  std::vector<std::string> planes;
  int bit_planes;
  float count_unit;  // a constant plane holds its byte divided by this
  int choices;       // entries of the policy after the squares
  int policy_size;
  int values;  // one for each seat, the mover first; but with two seats, the mover's alone
};

// Writes a row's planes over zeros. The steps are between planes and between squares, in floats.
void write_planes(const Encoding& encoding, std::span<const std::uint64_t> row, float* out, int plane_step,
                  int square_step);

// Calls visit(entry, bit) for each member of a set, where `entry` is its place in a plane or a policy.
template <class Bits, class Visit>
void for_each_square(Bits bits, int size, Visit visit) {
  while (bits) {
    const unsigned bit = pop_first(bits);
    visit(bit / kStride<Bits> * size + bit % kStride<Bits>, bit);
  }
}

}  // namespace outflank::model
