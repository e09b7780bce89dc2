#include "training/footprint.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/error.h"
#include "model/architecture.h"
#include "model/example.h"

namespace outflank::training {
namespace {

constexpr double kProgramBytes = 250e6;  // mostly LibTorch's code

double window_positions(const RunConfig& config) {
  if (config.data.batch_share() == 1) return 0;
  const auto most = static_cast<double>(config.replay.max_positions);
  if (config.stop.games == 0) return most;
  const double all = static_cast<double>(config.stop.games) * config.game.squares();
  return std::min(
      {most, all, std::max(config.replay.newest * all, static_cast<double>(config.replay.min_positions))});
}

// The weights and the optimiser's two moments. Embeddings also have one gradient, and dense tensors a
// gradient and a copy for inference on each thread.
double network_numbers(const model::Network& network, int threads) {
  double count = 0;
  for (const model::Parameter& parameter : network.parameters()) {
    const bool sparse = parameter.kind == model::Parameter::Kind::kEmbedding;
    count += static_cast<double>(parameter.size()) * (sparse ? 4 : 3 + 2 * threads);
  }
  return count;
}

}  // namespace

double Footprint::total() const { return kProgramBytes + replay + games + trees + network + learner + data; }

Footprint estimate_footprint(const RunConfig& config, int threads) {
  const auto row = static_cast<double>(model::example_bytes(config.game));
  const double squares = config.game.squares();
  double games = static_cast<double>(threads) * config.selfplay.games_per_thread;
  if (config.stop.games > 0) games = std::min(games, static_cast<double>(config.stop.games));
  const double searches = std::min(games, static_cast<double>(threads) * config.selfplay.batch_size);
  const double node =
      sizeof(mcts::Node) + mcts::Node::kEdgeBytes * squares / 6;  // about a sixth of the squares are legal
  const model::Network network = model::describe_network(config.game, config.model);
  const double activations = static_cast<double>(network.activations()) + 10 * squares;  // with the loss's
  return {
      .replay = row * window_positions(config),
      .games = 3 * row * squares * games,                        // with a round's copy of them, and a save's
      .trees = 2 * node * config.search.simulations * searches,  // and the subtree kept from the last move
      .network = sizeof(float) * network_numbers(network, threads),
      .learner = sizeof(float) * activations * config.learner.batch_size};
}

void check_fits(const Footprint& footprint, double available) {
  if (footprint.total() <= available) return;
  using Part = std::pair<double, const char*>;
  const auto [bytes, advice] = std::ranges::max(
      std::array{Part{footprint.replay, "the replay window: lower replay.max_positions"},
                 Part{footprint.games, "the games under way: lower selfplay.games_per_thread or threads"},
                 Part{footprint.trees, "the search trees: lower search.simulations or selfplay.batch_size"},
                 Part{footprint.network, "the network: make the model smaller or lower threads"},
                 Part{footprint.learner, "the learner's batch: lower learner.batch_size"},
                 Part{footprint.data, "data.files, which are held whole: list fewer, or smaller ones"}},
      {}, &Part::first);
  throw InputError(fmt::format(
      "this run needs about {:.1f} GB of memory, and there is {:.1f} GB; {:.1f} GB of it is for {}",
      footprint.total() / 1e9, available / 1e9, bytes / 1e9, advice));
}

}  // namespace outflank::training
