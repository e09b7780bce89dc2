#pragma once

#include <memory>
#include <span>

#include "model/pattern/quantised.h"
#include "rules/planes.h"

namespace outflank::model {

// The 8-bit pattern network on one position at a time, as alpha-beta needs it. Every processor gives the same
// integers. Any order of positions will do, but a child of a recent position is the cheapest. Each thread has
// its own.
template <class Bits>
class PositionEvaluator {
 public:
  static constexpr int kOne = 1024;  // outputs are in fixed point

  static std::unique_ptr<PositionEvaluator> create(std::shared_ptr<const QuantisedNetwork> network);
  virtual ~PositionEvaluator() = default;

  // The value head before its curve, for the mover. `supply_lead` is how many more discs the mover has left.
  virtual int value(const Planes<Bits>& position, int supply_lead) = 0;

  // The policy's logits for the legal moves of the latest position, from the lowest square.
  virtual void logits(Bits legal, std::span<int> out) const = 0;
};

template <>
std::unique_ptr<PositionEvaluator<Bits64>> PositionEvaluator<Bits64>::create(
    std::shared_ptr<const QuantisedNetwork> network);
template <>
std::unique_ptr<PositionEvaluator<Bits256>> PositionEvaluator<Bits256>::create(
    std::shared_ptr<const QuantisedNetwork> network);

}  // namespace outflank::model
