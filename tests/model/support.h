#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "model/architecture.h"
#include "model/model.h"
#include "tests/mcts/fakes.h"

namespace outflank::model {

inline const ModelOptions kSmallPattern = {.hidden = 64, .layers = 2, .phases = 3};
inline const ModelOptions kSmallResnet = {.type = "resnet", .blocks = 2, .channels = 8};

// Random weights whose outputs vary about as much as a trained network's, with no tensor left at zeros or
// ones.
inline std::shared_ptr<Weights> lively_weights(const Game& game, const ModelOptions& options) {
  auto weights = std::make_shared<Weights>(Weights::initial(game, options, Random(1)));
  Random random(2);
  const Network network = describe_network(game, weights->options);
  for (const Parameter& parameter : network.parameters()) {
    for (float& number : weights->file.tensors.at(parameter.name).as()) {
      if (parameter.deviation == 0) {
        number += 0.4F * (random.uniform() - 0.5F);
      } else if (parameter.kind != Parameter::Kind::kHidden) {
        number = 8 * (number - parameter.mean);
      }
    }
  }
  return weights;
}

inline std::vector<Position> varied_positions(const Game& game, int count) {
  Random random(9);
  std::vector<Position> positions;
  while (positions.size() < count) {
    const Position position = mcts::random_play(game, 1 + random.below(game.squares()), random);
    if (!position.is_over()) positions.push_back(position);
  }
  return positions;
}

struct Answers {
  std::vector<float> priors;
  std::vector<float> values;

  bool operator==(const Answers&) const = default;
};

inline Answers answers_of(const EvaluatorFactory& factory, const std::vector<Position>& positions,
                          int batch_size) {
  const auto evaluator = factory();
  Answers answers;
  for (std::size_t first = 0; first < positions.size(); first += batch_size) {
    Batch batch = batch_of(positions[0].game(), std::span(positions).subspan(first, batch_size));
    evaluator->evaluate(batch);
    for (int row = 0; row < batch_size; ++row) {
      const auto priors = batch.priors(row).first(positions[first + row].legal_squares().size());
      EXPECT_NEAR(std::accumulate(priors.begin(), priors.end(), 0.0), 1, 1e-4);
      answers.priors.insert(answers.priors.end(), priors.begin(), priors.end());
      answers.values.insert(answers.values.end(), batch.values(row).begin(), batch.values(row).end());
    }
  }
  return answers;
}

// Bounds on the largest difference and on the mean one.
inline void expect_close(const std::vector<float>& a, const std::vector<float>& b, double most, double mean) {
  ASSERT_EQ(a.size(), b.size());
  double largest = 0;
  double sum = 0;
  for (std::size_t index = 0; index < a.size(); ++index) {
    largest = std::max<double>(largest, std::abs(a[index] - b[index]));
    sum += std::abs(a[index] - b[index]);
  }
  EXPECT_LE(largest, most);
  EXPECT_LE(sum / static_cast<double>(a.size()), mean);
}

inline float spread_of(const std::vector<float>& numbers) {
  return std::ranges::max(numbers) - std::ranges::min(numbers);
}

}  // namespace outflank::model
