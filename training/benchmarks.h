#pragma once

// The speeds of the parts of a run.

#include <memory>

#include "model/torch/device.h"
#include "model/weights.h"
#include "training/config/config.h"

namespace outflank::training {

struct Benchmark {
  RunConfig config;
  std::shared_ptr<const model::Weights> weights;  // of the config's game and network
  model::Device device;                           // where that network runs
  int threads = 1;
  double seconds = 1;  // about how long to measure for
};

// Simulations a second that needed the network. The time includes the search and the solver's labels.
double self_play_rate(const Benchmark& benchmark);

// Positions a second through LibTorch alone on the CPU, at its best batch size, with the input tensors ready
// made.
double plain_forward_rate(const Benchmark& benchmark);

// Evaluations a second by the 8-bit pattern network, of positions in a depth-first search's order. The first
// gives values alone, one at a time, as alpha-beta needs them. The second gives policies too, in batches.
double position_evaluator_rate(const Benchmark& benchmark);
double batched_evaluator_rate(const Benchmark& benchmark);

// Examples a second through the learner.
double learner_rate(const Benchmark& benchmark);

// Simulations a second of the tree search for play, on one position at a time.
double single_search_rate(const Benchmark& benchmark);

// Nodes a second of alpha-beta over the pattern network, from positions a third of the way through a game.
double alpha_beta_rate(const Benchmark& benchmark);

}  // namespace outflank::training
