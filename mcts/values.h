#pragma once

#include <cmath>

#include "rules/position.h"

namespace outflank {

// What a position is worth to each seat, from -1 to 1. Searches and targets look values up by seat, and never
// flip a sign by depth, so a pass needs no special case. In a game for two, one number holds both.
class Values {
 public:
  Values() = default;
  Values(Seat seat, float value) : black_(value * sign(seat)) {}

  float operator[](Seat seat) const { return black_ * sign(seat); }

  friend Values operator+(Values a, Values b) { return {kBlack, a.black_ + b.black_}; }
  friend Values operator*(float weight, Values a) { return {kBlack, weight * a.black_}; }

 private:
  static float sign(Seat seat) { return static_cast<float>(1 - 2 * seat); }

  float black_ = 0;
};

// The value of a finished game. Part of it may follow the margin, which tells a network more than the bare
// result does; any win is still worth more than a draw, and a draw is worth 0.
struct Outcome {
  int squares = 64;
  float margin_weight = 0;

  float operator()(int margin) const {
    if (margin == 0) return 0;
    const float clear_margin = static_cast<float>(squares) * 5 / 16;  // 20 discs on 8x8
    const float result = margin > 0 ? 1 : -1;
    return (1 - margin_weight) * result +
           margin_weight * std::tanh(static_cast<float>(margin) / clear_margin);
  }
};

}  // namespace outflank
