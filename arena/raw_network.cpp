#include "arena/raw_network.h"

namespace outflank::arena {

std::vector<mcts::Analysis> ask_network(model::Model model, std::span<const Position> positions) {
  constexpr int kBatch = 128;
  model.exact = model.fast;
  const Interrupt never;
  mcts::Searcher searcher(model, {.simulations = 0}, 1, never);
  std::vector<mcts::Analysis> answers;
  std::vector<mcts::Searcher::Request> batch;
  for (const Position& position : positions) {
    batch.push_back({position, static_cast<int>(batch.size())});
    if (batch.size() < kBatch && &position != &positions.back()) continue;
    for (mcts::Analysis& answer : searcher.search(batch)) answers.push_back(std::move(answer));
    batch.clear();
  }
  return answers;
}

}  // namespace outflank::arena
