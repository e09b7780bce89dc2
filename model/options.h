#pragma once

#include <string>

#include "common/settings.h"
#include "model/value_scale.h"
#include "rules/game.h"

namespace outflank::model {

class Architecture;

// The network's architecture and sizes: the config's `model` section. It is stored with the weights.
struct ModelOptions {
  std::string type = "pattern";
  float margin_weight = 1;
  std::string value_curve = "linear";

  // The pattern network's.
  int embedding = 32;
  int hidden = 32;
  int layers = 1;
  int phases = 8;
  bool policy_skip = true;

  // The resnet's.
  int blocks = 3;
  int channels = 32;
  bool global_pooling = true;

  bool type_given = false;

  // What the keys are in a file that does not name them, as those of format 1 do not.
  static ModelOptions unless_named() { return {.value_curve = "tanh", .phases = 1, .policy_skip = false}; }

  void declare(Settings& settings);

  [[nodiscard]] ValueScale scale(const Game& game) const {
    return {game.squares(), value_curve == "linear" && margin_weight == 1, margin_weight};
  }

  // Picks the type if none was given. Throws InputError if the given one cannot learn this game.
  void resolve(const Game& game);

  // The one that `type` names.
  [[nodiscard]] const Architecture& architecture() const;
};

// The config's `learner` section.
struct LearnerOptions {
  int batch_size = 1024;
  std::string optimizer = "muon";
  float rate = 0.004F;
  float embedding_rate = 0.002F;
  float factor_rate = 0.005F;
  float phase_rate = 0.001F;
  float weight_decay = 0.02F;
  float embedding_decay = 0.05F;
  float hold = 0.3F;
  float value_weight = 25;
  float close_focus = 2;
  float ownership_weight = 0.25F;
  bool autograd = false;

  void declare(Settings& settings);

  // The learning-rate schedule: the factor on the rates at a step, when `progress` of the budget is spent.
  [[nodiscard]] float rate_factor(long step, double progress) const;

  // What a step multiplies the embedding table by. That is slow, so most steps leave it to a later one.
  [[nodiscard]] float embedding_kept(long step, float rate_factor) const;
};

}  // namespace outflank::model
