#include "alphabeta/solver/solver.h"
#include "mcts/searcher.h"
#include "model/load.h"
#include "model/model.h"
#include "tests/mcts/fakes.h"
#include "tests/training/tiny_run.h"

namespace outflank::training {
namespace {

struct Lines {
  int won = 0;
  int not_won = 0;
};

// White plays the model's move, and Black every move in turn.
void play_every_line(const Position& position, mcts::Searcher& white, Lines& lines) {
  if (position.is_over()) {
    ++(position.margin(kWhite) > 0 ? lines.won : lines.not_won);
  } else if (position.must_pass()) {
    play_every_line(position.after(kPass), white, lines);
  } else if (position.to_move() == kWhite) {
    const mcts::Searcher::Request request = {position};
    white.forget(0);
    play_every_line(position.after(white.search({&request, 1})[0].move), white, lines);
  } else {
    for (const Move move : position.legal_moves()) play_every_line(position.after(move), white, lines);
  }
}

Lines every_line(const model::Weights& weights, int simulations) {
  const Interrupt never;
  mcts::Searcher white(model::make_model(std::make_shared<const model::Weights>(weights)),
                       {.simulations = simulations}, 1, never);
  Lines lines;
  play_every_line(Position(4), white, lines);
  return lines;
}

TEST(Learning, FourByFourIsWonAsWhiteAgainstEveryLine) {
  const testing::TempDir folder;
  const testing::ProgramResult outcome =
      testing::run_outflank({"train", "4x4", "--run-dir", folder.path(), "--threads", "2"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("Against alphabeta:depth=4"), HasSubstr(" eval "), HasSubstr(" export ")));

  // The search alone can solve much of so small a game, so the bare network must win too.
  const model::Weights weights = model::load_weights(folder.path());
  for (const int simulations : {0, 200}) {
    const Lines lines = every_line(weights, simulations);
    EXPECT_EQ(lines.not_won, 0) << simulations;
    EXPECT_GT(lines.won, 20);
  }
  EXPECT_GT(every_line(model::Weights::initial(weights.game, weights.options, Random(1)), 0).not_won, 0);
}

// Without any calibration, which would hide a bias in the targets.
TEST(Learning, ASmallRunsValuesAreUnbiasedAgainstTheSolver) {
  const testing::TempDir folder;
  const testing::ProgramResult outcome = testing::run_outflank(
      {"train", "quick", "--size", "6", "--run-dir", folder.path(), "--threads", "1", "--set",
       "stop.games=16000", "search.first_simulations=24", "search.simulations=48", "learner.batch_size=256",
       "selfplay.exact_empties=6", "ladder.time_share=0", "ladder.closing_games=0"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const model::Model model = model::load_model(folder.path());
  const auto evaluator = model.fast();
  alphabeta::Solver solver;
  Random random(5);
  double products = 0;
  double squares = 0;
  for (int game = 0; game < 2000; ++game) {
    const Position position = mcts::random_play(model.game, 14, random);
    if (position.is_over()) continue;
    model::Batch batch = model::batch_of(model.game, {&position, 1});
    evaluator->evaluate(batch);
    const double discs = 36 * batch.value(0);
    products += discs * solver.score(position);
    squares += discs * discs;
  }
  EXPECT_NEAR(products / squares, 1, 0.15);
}

TEST(Learning, AShrunkenRunOnTheFullBoardBeatsItsFirstWeights) {
  const TinyRun run({"game.size=8", "model.type=pattern", "model.hidden=64", "search.simulations=12",
                     "selfplay.games_per_thread=64", "selfplay.moves_per_round=0", "replay.max_positions=1e5",
                     "replay.min_positions=2e4", "replay.reuse=3", "learner.batch_size=256",
                     "stop.games=1000", "checkpoint.every_seconds=1000", "checkpoint.keep=2"});
  const std::vector<nlohmann::json> metrics = run.finish().metrics();
  EXPECT_LT(metrics.back().at("policy_loss"), metrics.front().at("policy_loss"));

  const std::vector<fs::path> checkpoints = model::weights_files(run.path());
  const testing::ProgramResult match =
      testing::run_outflank({"eval", "model:simulations=0,path=" + checkpoints.back().string(), "--opponent",
                             "model:simulations=0,path=" + checkpoints.front().string(), "--games", "200",
                             "--threads", "1", "--json"});
  ASSERT_EQ(match.status, 0) << match.err;
  EXPECT_GT(nlohmann::json::parse(match.out).at("score"), 0.75);
}

}  // namespace
}  // namespace outflank::training
