#include "training/benchmarks.h"

#include <algorithm>
#include <numeric>

#include "common/stopwatch.h"
#include "mcts/searcher.h"
#include "model/torch/backend.h"
#include "model/torch/learner.h"
#include "training/run_state.h"
#include "training/schedule.h"

namespace outflank::training {
namespace {

// `work` returns how much it did. Its first call warms up, and is not counted.
template <class Work>
double rate_of(double seconds, Work work) {
  work();
  const Stopwatch stopwatch;
  double done = static_cast<double>(work());
  while (stopwatch.seconds() < seconds) done += static_cast<double>(work());
  return done / stopwatch.seconds();
}

// Positions from every stage of random games.
std::vector<Position> random_positions(const Game& game, int count, Random random) {
  std::vector<Position> positions;
  for (Position position(game); std::ssize(positions) < count;) {
    if (position.is_over()) position = Position(game);
    while (position.must_pass()) position.play(kPass);
    positions.push_back(position);
    const std::vector<Move> moves = position.legal_moves();
    position.play(moves[random.below(moves.size())]);
  }
  return positions;
}

}  // namespace

double self_play_rate(const Benchmark& benchmark) {
  const auto& [config, weights, device, threads, seconds] = benchmark;
  ThreadPool pool(threads);
  const auto self_play = selfplay::SelfPlay::create(config.game, config.model.margin_weight, config.search,
                                                    config.selfplay, Random(), pool);
  const model::Model model = model::make_model(weights, device);
  const selfplay::SelfPlay::Plan plan = {
      .moves = moves_per_round(config.selfplay, config.search.simulations, config.game, config.model),
      .simulations = config.search.simulations,
      .batches_in_flight = device.batches_in_flight()};
  return rate_of(seconds, [&] { return self_play->play(model.fast, plan).simulations; });
}

double plain_forward_rate(const Benchmark& benchmark) {
  ThreadPool pool(benchmark.threads);
  const Game& game = benchmark.config.game;
  double best = 0;
  for (const int batch_size : {16, 32, 64, 128, 256, 512, 1024}) {
    std::vector<std::function<void()>> passes;
    passes.reserve(pool.size());
    for (int thread = 0; thread < pool.size(); ++thread) {
      passes.push_back(make_plain_forward(
          benchmark.weights, model::batch_of(game, random_positions(game, batch_size, Random(thread)))));
    }
    std::vector<double> rates(pool.size());
    pool.run(pool.size(), [&](int task, int /*thread*/) {
      rates[task] = rate_of(benchmark.seconds / 4, [&] {
        passes[task]();
        return batch_size;
      });
    });
    best = std::max(best, std::accumulate(rates.begin(), rates.end(), 0.0));
  }
  return best;
}

double learner_rate(const Benchmark& benchmark) {
  const RunConfig& config = benchmark.config;
  ThreadPool pool(benchmark.threads);
  RunState state(config, pool);
  *state.weights = *benchmark.weights;
  const model::Model model = model::make_model(state.weights, benchmark.device);
  constexpr int kQuickSimulations = 2;
  constexpr int kWholeGame = 10'000;
  state.replay.add(state.self_play->play(model.fast, {kWholeGame, kQuickSimulations}).examples);
  model::Learner learner(*state.weights, state.optimizer, config.learner, pool, Ranks::alone(),
                         benchmark.device);
  return rate_of(benchmark.seconds, [&] {
    const Random random(state.totals.steps);
    learner.step([&](int part, int count,
                     model::Examples& examples) { state.replay.sample(count, random.fork(part), examples); },
                 state.totals.steps++, 1);
    return config.learner.batch_size;
  });
}

double single_search_rate(const Benchmark& benchmark) {
  const Interrupt never;
  mcts::Searcher searcher(model::make_model(benchmark.weights, benchmark.device), {.simulations = 100'000},
                          benchmark.threads, never);
  const Game& game = benchmark.config.game;
  Random random;
  return rate_of(benchmark.seconds, [&] {
    const mcts::Searcher::Request request = {
        random_positions(game, game.squares() / 3, Random(random.next())).back()};
    searcher.forget(0);
    return searcher.search({&request, 1})[0].simulations;
  });
}

}  // namespace outflank::training
