#include "alphabeta/search/calibration.h"

#include <cstdlib>
#include <vector>

#include "alphabeta/search/pvs.h"
#include "alphabeta/search/served_rules.h"
#include "common/random.h"

namespace outflank::alphabeta {
namespace {

// A ratio of two sums, kept within bounds that make an untrained network safe to search with.
struct Ratio {
  std::int64_t above = 0;
  std::int64_t below = 0;

  [[nodiscard]] int within(int least, int most) const {
    return below <= 0 ? most : static_cast<int>(std::clamp<std::int64_t>(above / below, least, most));
  }
};

template <class Rules>
class Calibrator {
 public:
  using State = typename Rules::State;

  Calibrator(const Rules& rules, std::shared_ptr<const model::QuantisedNetwork> network)
      : rules_(rules), network_(std::move(network)), squares_(network_->game.squares()) {}

  Calibration run(float margin_weight) {
    Calibration calibration{.value_scale = kDisc * squares_ * 5 / 16, .logit_scale = kDisc};  // see Outcome
    NetworkEvaluation<Rules> unscaled(network_, calibration);
    play_games(unscaled);
    if (margin_weight < 1) calibration.value_scale = fit_value_scale(unscaled, calibration.value_scale);
    NetworkEvaluation<Rules> in_discs(network_, calibration);
    calibration.logit_scale = fit_logit_scale(in_discs);
    calibration.deviations = measure_deviations(calibration);
    return calibration;
  }

 private:
  static constexpr int kGames = 48;
  static constexpr int kSolvedEmpties = 10;

  [[nodiscard]] int empties(const State& state) const {
    return squares_ - count(state.board.mover | state.board.opponent);
  }

  // The policy's own moves, with a random one now and then. Only some of the positions are kept: fewer on a
  // larger board, where each costs more.
  void play_games(NetworkEvaluation<Rules>& evaluation) {
    constexpr int kPliesPerRandomMove = 6;
    const int stride = std::max(2, squares_ * squares_ * squares_ / 65536);
    Random random;
    std::vector<int> losses(squares_);
    for (int game = 0; game < kGames; ++game) {
      for (State state = rules_.start(); !state.is_over();) {
        if (empties(state) == std::min(kSolvedEmpties, squares_ / 2)) endgames_.push_back(state);
        if (random.below(stride) == 0) samples_.push_back(state);
        const std::span moves(losses.data(), count(state.legal));
        evaluation.margin(state);
        evaluation.move_losses(state, moves);
        const bool explores = random.below(kPliesPerRandomMove) == 0;
        const auto choice =
            explores ? random.below(moves.size()) : std::ranges::min_element(moves) - moves.begin();
        state = rules_.play(state, nth(state.legal, static_cast<int>(choice)));
      }
    }
  }

  // A value that partly follows who wins has no scale of its own, so it takes that of solved endgames.
  int fit_value_scale(NetworkEvaluation<Rules>& evaluation, int scale) const {
    Team team;
    Ratio ratio;
    for (const State& state : endgames_) {
      ratio.above += std::int64_t{scale} * std::abs(exact_value(state.board, rules_.size(), team.thread(0)));
      ratio.below += std::abs(evaluation.margin(state));
    }
    return ratio.within(scale / 8, 2 * scale);
  }

  int fit_logit_scale(NetworkEvaluation<Rules>& evaluation) const {
    Ratio ratio;
    std::vector<int> losses(squares_);
    for (const State& state : samples_) {
      evaluation.margin(state);
      evaluation.move_losses(state, losses);
      std::vector<int> values;
      for (auto legal = state.legal; legal;) {
        const State next = rules_.play(state, pop_first(legal));
        const int value =
            next.is_over() ? kDisc * final_margin(next.board, squares_) : evaluation.margin(next);
        values.push_back(next.to_move == state.to_move ? value : -value);
      }
      const int favourite = values[std::ranges::find(losses, 0) - losses.begin()];
      for (std::size_t move = 0; move < values.size(); ++move) {
        ratio.above += kDisc * (favourite - values[move]);
        ratio.below += losses[move];
      }
    }
    return ratio.within(1, 8 * kDisc);
  }

  // From the mean absolute difference, which a few wild positions sway less than they do the variance.
  std::array<int, Calibration::kPhases> measure_deviations(const Calibration& calibration) const {
    constexpr int kPercentOfMean = 125;  // for a normal distribution
    Team team;
    TranspositionTable table(1 << 16);
    Pvs<Rules> pvs(rules_, {network_, calibration}, nullptr, table, team.thread(0));
    std::array<Ratio, Calibration::kPhases> phases{};
    for (const State& state : samples_) {
      const int estimate = pvs.estimate(state);
      const int searched = pvs.value(state, Calibration::kSampleDepth);
      Ratio& phase =
          phases[std::min(Calibration::kPhases * empties(state) / squares_, Calibration::kPhases - 1)];
      phase.above += kPercentOfMean * std::abs(searched - estimate);
      phase.below += 100;
    }
    std::array<int, Calibration::kPhases> deviations{};
    std::ranges::transform(phases, deviations.begin(),
                           [&](const Ratio& phase) { return phase.within(kDisc, squares_ * kDisc / 8); });
    return deviations;
  }

  const Rules& rules_;
  std::shared_ptr<const model::QuantisedNetwork> network_;
  int squares_;
  std::vector<State> samples_;
  std::vector<State> endgames_;
};

}  // namespace

Calibration calibrate(const std::shared_ptr<const model::QuantisedNetwork>& network, float margin_weight) {
  return with_served_rules<Calibration>(network->game, [&]<class Rules>(const Rules& rules) {
    return Calibrator<Rules>(rules, network).run(margin_weight);
  });
}

}  // namespace outflank::alphabeta
