#include "alphabeta/search/value_calibration.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "alphabeta/search/searcher.h"
#include "alphabeta/solver/solver.h"
#include "common/random.h"
#include "model/history.h"

namespace outflank::alphabeta {
namespace {

constexpr int kPliesPerPhase = 6;
constexpr int kSolvedEmpties = 12;

// A model's opinions, without any gains. A pattern network is quick enough to search.
class Judge {
 public:
  explicit Judge(model::Model model) : model_(std::move(model)), evaluator_(model_.fast()) {
    model_.scale.gains = {1, 1};
    if (Searcher::serves(model_)) searcher_.emplace(model_, SearchOptions{.memory_mb = 1}, never_);
  }

  [[nodiscard]] int games() const {
    const int squares = model_.game.squares();
    return std::clamp((searcher_ ? 320 : 48) * 64 / squares * 64 / squares, 16, searcher_ ? 320 : 48);
  }

  // The final margin for the side to move.
  double estimate(const Position& position) {
    if (position.is_over()) return position.margin(position.to_move());
    return (position.must_pass() ? -1 : 1) * model_.scale.discs(evaluate(position).value(0), 0);
  }

  // The same, so many plies on.
  double look_ahead(Position position, int plies) {
    if (searcher_) return searcher_->search(position, {.depth = plies}).lines.front().discs;
    const Seat mover = position.to_move();
    for (; plies > 0 && !position.is_over(); --plies)
      position.play(position.must_pass() ? kPass : weak_move(position));
    return (position.to_move() == mover ? 1 : -1) * estimate(position);
  }

  Move weak_move(const Position& position) {
    const std::vector<Move> moves = position.legal_squares();
    model::Batch batch = evaluate(position);
    const std::span<const float> priors = batch.priors(0).first(moves.size());
    return moves[std::ranges::max_element(priors) - priors.begin()];
  }

  Move strong_move(const Position& position) {
    return searcher_ ? searcher_->search(position, {.depth = 3}).lines.front().move : weak_move(position);
  }

 private:
  model::Batch evaluate(const Position& position) {
    model::Batch batch = model::batch_of(model_.game, {&position, 1});
    evaluator_->start(batch);
    evaluator_->evaluate(batch);
    return batch;
  }

  model::Model model_;
  std::unique_ptr<model::Evaluator> evaluator_;
  Interrupt never_;
  std::optional<Searcher> searcher_;
};

// Least squares through zero, in whole sixteenths of a disc, so that every processor gets the same.
class Slope {
 public:
  void add(double estimate, double truth) {
    const std::int64_t x = std::lround(16 * estimate);
    products_ += x * std::lround(16 * truth);
    squares_ += x * x;
  }

  [[nodiscard]] double value() const {
    return squares_ > 0 ? static_cast<double>(products_) / static_cast<double>(squares_) : 1;
  }

 private:
  std::int64_t products_ = 0;
  std::int64_t squares_ = 0;
};

// Evenly spaced numbers of empty squares, as ValueScale::gains has them.
class Phases {
 public:
  explicit Phases(int squares)
      : squares_(squares), slopes_(std::lround(1.0 * squares / kPliesPerPhase) + 1) {}

  void measure(const Position& position, Judge& judge, Solver& solver) {
    for (int phase = 1; phase < std::ssize(slopes_); ++phase) {
      if (position.empties() != empties(phase) || !is_measured(phase)) continue;
      const double truth = empties(phase) <= kSolvedEmpties
                               ? solver.score(position)
                               : judge.look_ahead(position, empties(phase) - empties(phase - 1));
      slopes_[phase].add(judge.estimate(position), truth);
    }
  }

  // The bounds make a poor network safe to search with.
  [[nodiscard]] std::vector<float> gains() const {
    std::vector<float> gains(slopes_.size());
    for (int phase = 1; phase < std::ssize(slopes_); ++phase) {
      const double later = empties(phase) <= kSolvedEmpties ? 1 : gains[phase - 1];
      const double gain = is_measured(phase) ? later * slopes_[phase].value() : gains[phase - 1];
      gains[phase] = static_cast<float>(std::lround(100 * std::clamp(gain, 0.125, 3.0))) / 100;
    }
    gains[0] = gains[1];
    return gains;
  }

 private:
  [[nodiscard]] int empties(int phase) const {
    return phase * squares_ / static_cast<int>(slopes_.size() - 1);
  }

  // Errors add up from phase to phase, and near the start no game has a lead yet.
  [[nodiscard]] bool is_measured(int phase) const { return phase == 1 || 5 * empties(phase) <= 3 * squares_; }

  int squares_;
  std::vector<Slope> slopes_;  // from the end of the game
};

std::vector<float> measure_gains(const model::Model& model) {
  constexpr int kRandomPlies = 6;
  Judge judge(model);
  Solver solver({.table_megabytes = 1});
  Phases phases(model.game.squares());
  Random random;
  for (int game = 0; game < judge.games(); ++game) {
    Position position(model.game);
    for (int ply = 0; !position.is_over(); ++ply) {
      const std::vector<Move> moves = position.legal_moves();
      if (position.must_pass()) {
        position.play(kPass);
      } else if (ply < model.game.traits().centre_plies + std::min(kRandomPlies, model.game.size - 2)) {
        position.play(moves[random.below(moves.size())]);
      } else {
        phases.measure(position, judge, solver);
        position.play(position.to_move() == game % 2 ? judge.strong_move(position)
                                                     : judge.weak_move(position));
      }
    }
  }
  return phases.gains();
}

// Each thread of a match makes a player of its own, and one measurement serves them all.
std::vector<float> remembered_gains(const model::Model& model) {
  static std::mutex mutex;
  static std::map<std::weak_ptr<const model::QuantisedNetwork>, std::vector<float>, std::owner_less<>> known;
  const std::scoped_lock lock(mutex);
  std::erase_if(known, [](const auto& entry) { return entry.first.expired(); });
  std::vector<float>& gains = known[model.quantised];
  if (gains.empty()) gains = measure_gains(model);
  return gains;
}

bool is_worth_measuring(const model::Model& model) {
  constexpr double kLeastGames = 20'000;
  if (!model.weights) return model.quantised && !model.scale.linear;
  return !model.scale.linear || model::games_learned_from(*model.weights).value_or(0) >= kLeastGames;
}

}  // namespace

model::ValueScale true_scale(const model::Model& model) {
  model::ValueScale scale = model.scale;
  if (scale.gains.empty() && model.game.traits().has_solver && is_worth_measuring(model))
    scale.gains = model.quantised ? remembered_gains(model) : measure_gains(model);
  return scale;
}

}  // namespace outflank::alphabeta
