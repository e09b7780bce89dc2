#include "model/options.h"

#include <algorithm>

#include "common/error.h"
#include "common/settings.h"
#include "rules/game.h"

namespace outflank::model {
namespace {

// The quantised kernels work on whole vectors.
void declare_width(Settings& settings, std::string_view name, int& field, int most, std::string_view help) {
  constexpr int kUnit = 32;
  settings.add({std::string(name), "a multiple of 32 from 32 to " + std::to_string(most), std::string(help),
                [&field] { return std::to_string(field); },
                [&field, most](std::string_view text) {
                  for (int width = kUnit; width <= most; width += kUnit) {
                    if (text != std::to_string(width)) continue;
                    field = width;
                    return true;
                  }
                  return false;
                }});
}

}  // namespace

void ModelOptions::declare(Settings& settings) {
  settings.add({"type", "pattern or resnet",
                "The network: `pattern` for CPUs, or a residual tower, which Royal Reversi always uses.",
                [this] { return type; },
                [this](std::string_view text) {
                  if (text != "pattern" && text != "resnet") return false;
                  type = text;
                  type_given = true;
                  return true;
                }});
  settings.number("margin_weight", margin_weight, 0, 1,
                  "The part of a finished game's value that follows its margin; the rest follows who won.");
  declare_width(settings, "embedding", embedding, 256, "Pattern: numbers in each pattern's embedding.");
  declare_width(settings, "hidden", hidden, 1024, "Pattern: width of the dense layers.");
  settings.number("layers", layers, 1, 8, "Pattern: dense layers before the heads.");
  settings.number("blocks", blocks, 1, 64, "Resnet: residual blocks.");
  settings.number("channels", channels, 4, 512, "Resnet: channels of the tower.");
}

void ModelOptions::resolve(const Game& game) {
  if (!game.is_royal()) return;
  if (type_given && is_pattern())
    throw InputError("model.type must be resnet for royal: the pattern network knows only two colours");
  type = "resnet";
}

void LearnerOptions::declare(Settings& settings) {
  settings.number("batch_size", batch_size, 8, 65'536, "Positions in a step, over all threads.");
  settings.choice("optimizer", optimizer, {"muon", "adamw"},
                  "For the hidden layers; heads and biases use AdamW.");
  settings.number("rate", rate, 0, 1, "The peak learning rate.");
  settings.number("embedding_rate", embedding_rate, 0, 1,
                  "Pattern: the peak learning rate of the embeddings.");
  settings.number("weight_decay", weight_decay, 0, 1, "Decoupled weight decay on the hidden layers.");
  settings.number("hold", hold, 0, 1, "The part of the run at the peak rate, which then falls evenly.");
  settings.number("value_weight", value_weight, 0, 100, "Weight of the value loss; the policy's is 1.");
  settings.number("ownership_weight", ownership_weight, 0, 100,
                  "Weight of the loss on who ends up with each square.");
}

float LearnerOptions::rate_factor(long step, double progress) const {
  constexpr double kWarmUpSteps = 20;
  constexpr double kFloor = 0.02;
  const double warm_up = std::min(1.0, static_cast<double>(step + 1) / kWarmUpSteps);
  const double decay = progress <= hold ? 1 : (1 - progress) / (1 - hold);
  return static_cast<float>(warm_up * std::max(decay, kFloor));
}

}  // namespace outflank::model
