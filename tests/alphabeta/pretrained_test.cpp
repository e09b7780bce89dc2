// The shipped model's values, and their calibration, against the solver.

#include <gtest/gtest.h>

#include <cmath>

#include "alphabeta/search/searcher.h"
#include "alphabeta/search/value_calibration.h"
#include "alphabeta/solver/solver.h"
#include "model/history.h"
#include "model/load.h"
#include "model/model.h"

namespace outflank::alphabeta {
namespace {

struct SolvedPosition {
  Position position;
  int score;
};

// From games that owe nothing to the network: random moves, of which the one that leaves fewest replies.
std::vector<SolvedPosition> solved_positions(int count, int empties) {
  Random random(11);
  Solver solver;
  std::vector<SolvedPosition> solved;
  while (solved.size() < count) {
    Position position{Game()};
    while (position.can_place() && position.empties() > empties) {
      const std::vector<Move> moves = position.legal_moves();
      const auto any = [&] { return position.after(moves[random.below(moves.size())]); };
      position = std::ranges::min({any(), any(), any()}, {},
                                  [](const Position& next) { return next.legal_moves().size(); });
    }
    if (position.can_place()) solved.push_back({position, solver.score(position)});
  }
  return solved;
}

struct Fit {
  double slope;
  double mean_error;
};

Fit fit_of(const model::Model& model, const std::vector<SolvedPosition>& solved) {
  const Interrupt never;
  Searcher searcher(model, {.selective = false}, never);
  double products = 0;
  double squares = 0;
  double errors = 0;
  for (const auto& [position, score] : solved) {
    const double discs = searcher.search(position, {.depth = 1}).lines.front().discs;
    products += discs * score;
    squares += discs * discs;
    errors += std::abs(discs - score);
  }
  return {products / squares, errors / static_cast<double>(solved.size())};
}

TEST(Calibration, PretrainedGivesTrueDiscsEvenWithItsValueHeadShrunk) {
  const std::vector<SolvedPosition> solved = solved_positions(300, 14);
  const Fit shipped = fit_of(model::load_model("pretrained"), solved);
  EXPECT_NEAR(shipped.slope, 1, 0.1);
  EXPECT_LT(shipped.mean_error, 4.8);

  model::Weights shrunk = model::load_weights("pretrained");
  model::note_scale(shrunk, shrunk.options.scale(shrunk.game));
  for (const char* const name : {"value.weight", "value.bias"}) {
    for (float& number : shrunk.file.tensors.at(name).as()) number *= 0.6F;
  }
  const model::Model model = model::make_model(std::make_shared<const model::Weights>(std::move(shrunk)));
  EXPECT_NEAR(fit_of(model, solved).slope, 1, 0.1);
  EXPECT_GT(true_scale(model).gains.front(), 1.5);
}

}  // namespace
}  // namespace outflank::alphabeta
