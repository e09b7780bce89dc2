#include "arena/endgame_suite.h"

#include <algorithm>

#include "alphabeta/baseline/baseline.h"
#include "alphabeta/solver/solver.h"
#include "arena/raw_network.h"
#include "common/random.h"
#include "common/stopwatch.h"

namespace outflank::arena {
namespace {

// The baseline's play, which is the same in every version, with random moves among it for variety.
Position endgame_of(const Game& game, alphabeta::Baseline& baseline, Random random) {
  constexpr int kEmpties = 12;  // all of a position's moves are solved in under a millisecond
  constexpr int kOneRandomMoveIn = 5;
  Position position(game);
  for (int ply = 0; !position.is_over() && position.empties() > std::min(kEmpties, game.squares() / 2);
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
  const Stopwatch stopwatch;
  alphabeta::Baseline baseline({.depth = 1});
  alphabeta::Solver solver({.table_megabytes = 1});
  while (!ready() && stopwatch.seconds() < seconds && !interrupt.raised()) {
    records::Record problem{.start = endgame_of(game_, baseline, Random(1).fork(games_played_++))};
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

}  // namespace outflank::arena
