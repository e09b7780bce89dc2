#include "training/benchmarks.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "alphabeta/search/searcher.h"
#include "common/stopwatch.h"
#include "mcts/searcher.h"
#include "model/pattern/position_evaluator.h"
#include "model/torch/backend.h"
#include "model/torch/learner.h"
#include "model/torch/random_positions.h"
#include "rules/variants.h"
#include "training/run_state.h"
#include "training/schedule.h"

namespace outflank::training {
namespace {

// `work` returns how much it did. Its first call warms up, and is not counted.
template <class Work>
double rate_of(double seconds, const Work& work) {
  work();
  const Stopwatch stopwatch;
  double done = static_cast<double>(work());
  while (stopwatch.seconds() < seconds) done += static_cast<double>(work());
  return done / stopwatch.seconds();
}

// The sum over all threads. `work_for` makes each thread's own work, as rate_of() takes it.
template <class MakeWork>
double total_rate(int threads, double seconds, MakeWork work_for) {
  ThreadPool pool(threads);
  std::vector<std::function<std::size_t()>> work;
  work.reserve(threads);
  for (int thread = 0; thread < threads; ++thread) work.push_back(work_for(thread));
  std::vector<double> rates(threads);
  pool.run(threads, [&](int task, int /*thread*/) { rates[task] = rate_of(seconds, work[task]); });
  return std::accumulate(rates.begin(), rates.end(), 0.0);
}

// Depth first, through up to four moves of each position.
void walk(const Position& position, int plies, std::vector<Position>& visited) {
  constexpr std::size_t kBranches = 4;
  if (!position.can_place()) return;
  visited.push_back(position);
  if (plies == 0) return;
  const std::vector<Move> moves = position.legal_moves();
  const std::size_t branches = std::min(kBranches, moves.size());
  for (std::size_t branch = 0; branch < branches; ++branch)
    walk(position.after(moves[branch * moves.size() / branches]), plies - 1, visited);
}

// Positions in the order in which alpha-beta might meet them: a small tree from each position of two games.
std::vector<Position> search_paths(const Game& game, Random random) {
  std::vector<Position> visited;
  for (const Position& root : model::random_positions(game, 2 * game.squares(), random))
    walk(root, 4, visited);
  return visited;
}

Position middle_game(const Game& game, Random& random) {
  return model::random_positions(game, game.squares() / 3, Random(random.next())).back();
}

}  // namespace

double self_play_rate(const Benchmark& benchmark) {
  const auto& [config, weights, device, threads, seconds] = benchmark;
  ThreadPool pool(threads);
  const auto self_play = selfplay::SelfPlay::create(config.game, config.model.scale(config.game),
                                                    config.search, config.selfplay, Random(), pool);
  const model::Model model = model::make_model(weights, device);
  const selfplay::SelfPlay::Plan plan = {
      .moves = moves_per_round(config.selfplay, config.search.simulations, config.game, config.model),
      .simulations = config.search.simulations,
      .batches_in_flight = device.batches_in_flight()};
  return rate_of(seconds, [&] { return self_play->play(model.fast, plan).simulations; });
}

double plain_forward_rate(const Benchmark& benchmark) {
  const Game& game = benchmark.config.game;
  double best = 0;
  for (const int batch_size : {16, 32, 64, 128, 256, 512, 1024}) {
    const auto forward_for = [&](int thread) {
      const model::Batch batch =
          model::batch_of(game, model::random_positions(game, batch_size, Random(thread)));
      return [batch_size, forward = make_plain_forward(benchmark.weights, batch)] {
        forward();
        return batch_size;
      };
    };
    best = std::max(best, total_rate(benchmark.threads, benchmark.seconds / 4, forward_for));
  }
  return best;
}

double position_evaluator_rate(const Benchmark& benchmark) {
  const model::Model model = model::make_model(benchmark.weights, benchmark.device);
  return with_layout(model.game.size, [&]<class Bits>(Bits) {
    using Evaluator = model::PositionEvaluator<Bits>;
    return total_rate(benchmark.threads, benchmark.seconds, [&](int thread) {
      const std::vector<Position> positions = search_paths(model.game, Random(thread));
      const model::Batch batch = model::batch_of(model.game, positions);
      std::vector<std::pair<Planes<Bits>, int>> inputs;
      for (const Position& position : positions) {
        const Seat mover = position.to_move();
        inputs.emplace_back(batch.planes<Bits>(static_cast<int>(inputs.size())),
                            position.supply(mover).value_or(0) - position.supply(other(mover)).value_or(0));
      }
      return [inputs, evaluator = std::shared_ptr<Evaluator>(Evaluator::create(model.quantised))] {
        for (const auto& [planes, supply_lead] : inputs) evaluator->value(planes, supply_lead);
        return inputs.size();
      };
    });
  });
}

double batched_evaluator_rate(const Benchmark& benchmark) {
  const model::Model model = model::make_model(benchmark.weights, benchmark.device);
  return with_rules(model.game, [&]<class Rules>(const Rules& rules) {
    return total_rate(benchmark.threads, benchmark.seconds, [&](int thread) {
      std::vector<typename Rules::Input> inputs;
      for (const Position& position : search_paths(model.game, Random(thread)))
        inputs.push_back(rules.input(rules.state(position)));
      return [inputs, rows = model.widest_batch, batch = model::Batch(model.game),
              evaluator = std::shared_ptr<model::Evaluator>(model.fast())]() mutable {
        for (const auto& input : inputs) {
          batch.add(input);
          if (batch.size() < rows && &input != &inputs.back()) continue;
          evaluator->evaluate(batch);
          batch.clear();
        }
        return inputs.size();
      };
    });
  });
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
  Random random;
  return rate_of(benchmark.seconds, [&] {
    const mcts::Searcher::Request request = {middle_game(benchmark.config.game, random)};
    searcher.forget(0);
    return searcher.search({&request, 1})[0].simulations;
  });
}

double alpha_beta_rate(const Benchmark& benchmark) {
  const Interrupt never;
  alphabeta::Searcher searcher(model::make_model(benchmark.weights, benchmark.device),
                               {.threads = benchmark.threads}, never);
  Random random;
  return rate_of(benchmark.seconds, [&] {
    searcher.clear();
    return searcher.search(middle_game(benchmark.config.game, random), {.nodes = 200'000}).nodes;
  });
}

}  // namespace outflank::training
