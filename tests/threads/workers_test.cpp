// Each part does its work on several threads and on one, and must get the same.

#include <gtest/gtest.h>

#include "alphabeta/search/searcher.h"
#include "alphabeta/solver/solver.h"
#include "arena/match.h"
#include "mcts/searcher.h"
#include "model/load.h"
#include "rules/perft.h"
#include "selfplay/replay.h"
#include "selfplay/self_play.h"

namespace outflank {
namespace {

// It shares nothing, so it adds no ordering that could hide a race.
class EvenEvaluator : public model::Evaluator {
 public:
  void evaluate(model::Batch& batch) override {
    for (int row = 0; row < batch.size(); ++row) {
      std::ranges::fill(batch.priors(row), 0.1F);
      batch.value(row) = 0;
    }
  }
};

std::unique_ptr<model::Evaluator> even_evaluator() { return std::make_unique<EvenEvaluator>(); }

model::Model even_model(int size) { return {Game::othello(size), even_evaluator, even_evaluator}; }

Position after_random_moves(int size, int moves) {
  Position position(size);
  for (Random random(3); moves > 0; --moves) {
    const std::vector<Move> legal = position.legal_moves();
    position.play(legal.empty() ? kPass : legal[random.below(legal.size())]);
  }
  return position;
}

TEST(Threads, SelfPlayAndSamplingFromItsWindow) {
  const model::Model model = even_model(6);
  const auto play = [&](int threads) {
    ThreadPool pool(threads);
    const auto self_play = selfplay::SelfPlay::create(
        model.game, {36}, {}, {.games_per_thread = 24 / threads, .batch_size = 2}, Random(1), pool);
    selfplay::ReplayWindow window(model.game, {});
    for (int round = 0; round < 8; ++round) window.add(self_play->play(model.fast, {9, 8}).examples);
    pool.run(6, [&](int task, int /*thread*/) {
      model::Examples examples = model::no_examples(model.game);
      window.sample(50, Random(task), examples);
    });
    EXPECT_GT(window.size(), 500);
    return window.rows(window.begin(), window.end()).bytes;
  };
  EXPECT_TRUE(play(3) == play(1));
}

TEST(Threads, SelfPlayPassesOnAWorkersError) {
  ThreadPool pool(3);
  const auto self_play =
      selfplay::SelfPlay::create({.size = 6}, {36}, {}, {.games_per_thread = 4}, Random(1), pool);
  EXPECT_THROW(self_play->play(
                   []() -> std::unique_ptr<model::Evaluator> { throw std::domain_error("no network"); }, {}),
               std::domain_error);
}

// Threads share one tree here, so the answer may differ with their number.
TEST(Threads, SearchForPlay) {
  const Interrupt never;
  mcts::Searcher searcher(even_model(8), {.simulations = 5000}, 3, never);
  std::vector<mcts::Searcher::Request> requests = {{after_random_moves(8, 10)}};
  for (int round = 0; round < 4; ++round) {
    const std::vector<mcts::Analysis> answers = searcher.search(requests);
    for (std::size_t index = 0; index < requests.size(); ++index) {
      ASSERT_TRUE(requests[index].position.is_legal(answers[index].move));
      requests[index].position.play(answers[index].move);
    }
    if (round > 0) requests.push_back({after_random_moves(8, round), round});
  }
}

TEST(Threads, AlphaBetaAndItsGuidedSolver) {
  const Interrupt never;
  alphabeta::Searcher searcher(model::load_model("pretrained"), {.threads = 3}, never);
  EXPECT_EQ(searcher.search(after_random_moves(8, 10), {.depth = 9}).depth, 9);
  const Position late = after_random_moves(8, 45);
  const alphabeta::SearchResult solved = searcher.search(late, {});
  EXPECT_TRUE(solved.exact);
  EXPECT_EQ(solved.lines.at(0).discs, alphabeta::Solver({.table_megabytes = 1}).score(late));
}

TEST(Threads, SolverAndPerft) {
  for (const Position& position :
       {after_random_moves(6, 14), after_random_moves(8, 43), after_random_moves(10, 81)}) {
    const alphabeta::Solution alone = alphabeta::Solver({.table_megabytes = 1}).solve(position);
    const alphabeta::Solution together =
        alphabeta::Solver({.threads = 4, .table_megabytes = 1}).solve(position);
    EXPECT_EQ(std::pair(together.score, together.move), std::pair(alone.score, alone.move));
  }
  EXPECT_EQ(perft(Position(8), 8, 3), perft(Position(8), 8, 1));
}

TEST(Threads, MatchesAndTheirDeadline) {
  const Interrupt never;
  const auto play = [&](const engine::PlayerSpec& player, const arena::MatchOptions& options) {
    arena::Openings openings(6, 1);
    return arena::play_match(player, engine::PlayerSpec::parse("alphabeta:depth=2"), openings, options,
                             never);
  };
  const auto model = engine::PlayerSpec::of(even_model(6), "simulations=16");
  EXPECT_EQ(play(model, {.games = 24, .threads = 3, .batch = 4}).games,
            play(model, {.games = 24, .threads = 1, .batch = 4}).games);
  EXPECT_LT(play(model, {.games = 100'000, .threads = 3, .seconds = 0.1}).games.size(), 100'000);
}

}  // namespace
}  // namespace outflank
