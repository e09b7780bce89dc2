#include "alphabeta/search/calibration.h"

#include <cstdlib>
#include <vector>

#include "alphabeta/search/pvs.h"
#include "alphabeta/search/served_rules.h"
#include "alphabeta/search/value_calibration.h"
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

  Calibration run(const model::ValueScale& scale) {
    Calibration calibration{.logit_scale = kDisc};
    for (int empties = 0; empties <= squares_; ++empties)
      calibration.value_scales.push_back(static_cast<int>(std::lround(kDisc * scale.head_discs(empties))));
    NetworkEvaluation<Rules> in_discs(network_, calibration);
    play_games(in_discs);
    calibration.logit_scale = fit_logit_scale(in_discs);
    calibration.deviations = measure_deviations(calibration);
    return calibration;
  }

 private:
  static constexpr int kGames = 48;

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
};

}  // namespace

Calibration calibrate(const model::Model& model) {
  return with_served_rules<Calibration>(model.game, [&]<class Rules>(const Rules& rules) {
    return Calibrator<Rules>(rules, model.quantised).run(true_scale(model));
  });
}

}  // namespace outflank::alphabeta
