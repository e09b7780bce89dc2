#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "alphabeta/score.h"
#include "alphabeta/search/calibration.h"
#include "model/pattern/position_evaluator.h"

namespace outflank::alphabeta {

// The network's estimates for a state, in units of kDisc. Each thread has its own.
template <class Rules>
class NetworkEvaluation {
 public:
  using Bits = typename Rules::Bits;
  using State = typename Rules::State;

  NetworkEvaluation(const std::shared_ptr<const model::QuantisedNetwork>& network,
                    const Calibration& calibration)
      : evaluator_(Evaluator::create(network)),
        value_scales_(calibration.value_scales),
        logit_scale_(calibration.logit_scale),
        largest_(network->game.squares() * kDisc - 1) {}

  // The mover's likely final margin. It stays short of a wipe-out, so that a real one is always preferred.
  int margin(const State& state) {
    int supply_lead = 0;
    if constexpr (requires { state.board.mover_supply; })
      supply_lead = state.board.mover_supply - state.board.opponent_supply;
    const int value = evaluator_->value({state.board, state.legal}, supply_lead);
    const std::size_t empties = value_scales_.size() - 1 - count(state.board.mover | state.board.opponent);
    return std::clamp(value * value_scales_[empties] / Evaluator::kOne, -largest_, largest_);
  }

  // What each legal move, from the lowest, is likely to lose against the policy's favourite. The state must
  // be that of the latest margin().
  void move_losses(const State& state, std::span<int> losses) {
    losses = losses.first(count(state.legal));
    evaluator_->logits(state.legal, losses);
    const int highest = std::ranges::max(losses);
    for (int& loss : losses) loss = (highest - loss) * logit_scale_ / Evaluator::kOne;
  }

 private:
  using Evaluator = model::PositionEvaluator<Bits>;

  std::unique_ptr<Evaluator> evaluator_;
  std::vector<int> value_scales_;
  int logit_scale_;
  int largest_;
};

}  // namespace outflank::alphabeta
