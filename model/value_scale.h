#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rules/game.h"
#include "rules/seats.h"

namespace outflank::model {

// What a model's value, from -1 to 1, means. It turns a margin into a value and a value back into discs, and
// nothing else holds a constant for either.
//
// The usual scale is linear: the margin over the number of squares. A mean of such values is the value of the
// mean margin, so searches and bootstrapped targets can average them and stay true. On the other scale the
// margin goes through a tanh, and may be mixed with who won, as in KataGo (Wu, 2019). Averaging shrinks those
// values toward zero, so they need `gains` to be read as discs.
struct ValueScale {
  // A network's value head counts in this part of the board: 20 discs on 8x8.
  static constexpr float kHeadUnit = 5.0F / 16;

  int squares = 64;
  bool linear = true;
  float margin_weight = 1;  // the rest of a value follows who won; always 1 on the linear scale

  // By how much the discs exceed what the curve alone says, at evenly spaced numbers of empty squares from
  // none to all. Empty until they are measured; see alphabeta/search/value_calibration.h.
  std::vector<float> gains;

  // From the `model.*` keys of a file. One that names no curve has the tanh. Throws InputError.
  static ValueScale from_metadata(const std::map<std::string, std::string>& metadata, const Game& game);

  // Those keys, and `value_to_discs`: the formula, for people and other programs.
  [[nodiscard]] std::map<std::string, std::string> metadata() const;

  friend bool operator==(const ValueScale&, const ValueScale&) = default;

  // The terminal value z of a game. Any win is worth more than a draw, and a draw between two is worth 0.
  [[nodiscard]] float value(const Score& score) const {
    const auto result = static_cast<float>(2 * score.share() - 1);
    return (1 - margin_weight) * result + margin_weight * curve(static_cast<float>(score.margin));
  }

  // Of an estimated margin in a game for two: between those of the whole margins on either side.
  [[nodiscard]] float value(double discs) const {
    const double within = std::clamp<double>(discs, -squares, squares);
    const auto below = static_cast<int>(std::floor(within));
    return std::lerp(value(Score{below}), value(Score{below + 1}), static_cast<float>(within - below));
  }

  [[nodiscard]] bool follows_margin() const { return margin_weight > 0; }

  // The final margin that a value stands for, with so many empty squares left.
  [[nodiscard]] double discs(float value, int empties) const;

  // The same for one unit of the value head, before its curve.
  [[nodiscard]] double head_discs(int empties) const;

  // The value of one such unit in an even position. A search's constants are in these units, so that they
  // suit either curve.
  [[nodiscard]] float steepness() const { return linear ? kHeadUnit : 1; }

 private:
  [[nodiscard]] float curve(float margin) const {
    const float share = margin / static_cast<float>(squares);
    return linear ? share : std::tanh(share / kHeadUnit);
  }
};

}  // namespace outflank::model
