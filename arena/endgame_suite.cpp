#include "arena/endgame_suite.h"

#include <algorithm>
#include <cmath>

#include "alphabeta/baseline/baseline.h"
#include "alphabeta/solver/solver.h"
#include "arena/raw_network.h"
#include "common/random.h"
#include "common/stopwatch.h"

namespace outflank::arena {
namespace {

// The baseline's play, which is the same in every version, with random moves among it for variety.
Position endgame_of(const Game& game, int empties, alphabeta::Baseline& baseline, Random random) {
  constexpr int kOneRandomMoveIn = 5;
  Position position(game);
  for (int ply = 0; !position.is_over() && position.empties() > std::min(empties, game.squares() / 2);
       ++ply) {
    const std::vector<Move> moves = position.legal_moves();
    if (moves.empty()) {
      position.play(kPass);
    } else if (ply < game.size || random.below(kOneRandomMoveIn) == 0) {
      position.play(moves[random.below(moves.size())]);
    } else {
      position.play(baseline.choose(position).move);
    }
  }
  return position;
}

}  // namespace

void EndgameSuite::prepare(double seconds, const Interrupt& interrupt) {
  constexpr int kEmpties = 12;  // all of a position's moves are solved in under a millisecond
  const Stopwatch stopwatch;
  alphabeta::Baseline baseline({.depth = 1});
  alphabeta::Solver solver({.table_megabytes = 1});
  while (!ready() && stopwatch.seconds() < seconds && !interrupt.raised()) {
    records::Record problem{.start = endgame_of(game_, kEmpties, baseline, Random(1).fork(games_played_++))};
    for (const Move move : problem.start.legal_moves())
      problem.scores.push_back({move, -solver.score(problem.start.after(move))});
    if (problem.scores.size() > 1) problems_.push_back(std::move(problem));
  }
}

double EndgameSuite::disc_loss(const model::Model& model) const {
  std::vector<Position> positions(problems_.size());
  std::ranges::transform(problems_, positions.begin(), &records::Record::start);
  const std::vector<mcts::Analysis> answers = ask_network(model, positions);
  double lost = 0;
  for (int i = 0; i < problems_.size(); ++i) {
    const std::vector<records::ScoredMove>& scores = problems_[i].scores;
    lost += std::ranges::max(scores, {}, &records::ScoredMove::score).score -
            std::ranges::find(scores, answers[i].move, &records::ScoredMove::move)->score;
  }
  return lost / static_cast<double>(problems_.size());
}

// By a fixed estimate and not by the clock, so that runs of one length have the same positions.
int ValueSuite::affordable_empties(const Game& game, double seconds) {
  constexpr double kSecondsAt14 = 0.1;  // on 8x8
  constexpr double kGrowth = 5;         // with two more empty squares
  constexpr double kWideBoardCost = 10;
  const double cost_at_14 = kSecondsAt14 * (game.size > 8 ? kWideBoardCost : 1);
  int empties = 12;
  while (empties < 20 && cost_at_14 * std::pow(kGrowth, (empties - 12) / 2.0) <= seconds) empties += 2;
  return empties;
}

void ValueSuite::prepare(double seconds, const Interrupt& interrupt) {
  const Stopwatch stopwatch;
  alphabeta::Baseline baseline({.depth = 1});
  alphabeta::Solver solver({.table_megabytes = 4});
  while (!ready() && stopwatch.seconds() < seconds && !interrupt.raised()) {
    const Position position = endgame_of(game_, empties_, baseline, Random(2).fork(games_played_++));
    if (!position.can_place()) continue;
    positions_.push_back(position);
    scores_.push_back(solver.score(position));
  }
}

std::optional<double> ValueSuite::disc_error(const model::Model& model) const {
  if (!model.scale.follows_margin()) return std::nullopt;
  const std::vector<mcts::Analysis> answers = ask_network(model, positions_);
  double error = 0;
  for (int i = 0; i < positions_.size(); ++i)
    error += std::abs(model.scale.discs(answers[i].value, empties_) - scores_[i]);
  return error / static_cast<double>(positions_.size());
}

}  // namespace outflank::arena
