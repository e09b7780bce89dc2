#pragma once

#include <array>
#include <span>

#include "model/value_scale.h"
#include "rules/position.h"

namespace outflank::mcts {

// What a position is worth to each seat, from -1 to 1. Searches and targets look values up by seat, and never
// flip a sign by depth, so neither a pass nor a sixth player needs a special case.
class Values {
 public:
  Values() = default;

  // In a game for two, one number holds both.
  Values(Seat seat, float value) {
    values_[seat] = value;
    values_[other(seat)] = -value;
  }

  // From a network's order, in which the mover comes first.
  static Values from_mover(std::span<const float> values, Seat mover, int players) {
    if (players == 2) return {mover, values[0]};
    Values all;
    for (int step = 0; step < players; ++step) all[(mover + step) % players] = values[step];
    return all;
  }

  // To a network's order, for the first kCount seats.
  template <std::size_t kCount>
  [[nodiscard]] std::array<float, kCount> for_mover(Seat mover, int players) const {
    std::array<float, kCount> values{};
    for (int step = 0; step < kCount && step < players; ++step)
      values[step] = values_[(mover + step) % players];
    return values;
  }

  float operator[](Seat seat) const { return values_[seat]; }
  float& operator[](Seat seat) { return values_[seat]; }

  friend Values operator+(Values a, const Values& b) {
    for (Seat seat = 0; seat < kMaxPlayers; ++seat) a[seat] += b[seat];
    return a;
  }
  friend Values operator*(float weight, Values a) {
    for (float& value : a.values_) value *= weight;
    return a;
  }

 private:
  std::array<float, kMaxPlayers> values_{};
};

// What a finished game is worth to each seat.
template <class Rules>
Values final_values(const Rules& rules, const typename Rules::State& end, const model::ValueScale& scale) {
  if (rules.players() == 2) return {end.to_move, scale.value(rules.score(end, end.to_move))};
  Values values;
  for (Seat seat = 0; seat < rules.players(); ++seat) values[seat] = scale.value(rules.score(end, seat));
  return values;
}

}  // namespace outflank::mcts
