#pragma once

#include <span>
#include <string_view>

#include "model/network.h"
#include "model/options.h"

namespace outflank::model {

// A kind of network: one value of `model.type`. Each has a folder of its own, and a line in the table in
// architecture.cpp. All other code knows a network only through this.
class Architecture {
 public:
  virtual ~Architecture() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;

  // Its own keys of the config's `model` section.
  virtual void declare(ModelOptions& options, Settings& settings) const = 0;

  // Why it cannot learn this game. Empty if it can.
  [[nodiscard]] virtual std::string_view objection_to(const Game& /*game*/) const { return {}; }

  [[nodiscard]] virtual Network describe(const Game& game, const ModelOptions& options) const = 0;

  // If it has 8-bit kernels, makes the model search with them. Otherwise searches use float32.
  virtual void quantise(const Weights& /*weights*/, Model& /*model*/) const {}

  // Whether it is made of convolutions, which a GPU and LibTorch's own kernels are faster at.
  [[nodiscard]] virtual bool runs_on_gpu() const { return false; }

  // Roughly what an evaluation costs on a CPU, with the pattern network's as 1. It sizes self-play's rounds.
  [[nodiscard]] virtual double relative_cost() const { return 1; }
};

// A game's default is the first that can learn it. The resnet can learn any.
std::span<const Architecture* const> architectures();

// The network of a game and resolved options.
inline Network describe_network(const Game& game, const ModelOptions& options) {
  return options.architecture().describe(game, options);
}

}  // namespace outflank::model
