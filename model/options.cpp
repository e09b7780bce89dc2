#include "model/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/error.h"
#include "common/settings.h"
#include "model/architecture.h"

namespace outflank::model {

namespace {

const Architecture* find_architecture(std::string_view name) {
  const auto found = std::ranges::find(architectures(), name, &Architecture::name);
  return found == architectures().end() ? nullptr : *found;
}

}  // namespace

void ModelOptions::declare(Settings& settings) {
  std::string names;
  for (const Architecture* const known : architectures())
    names.append(names.empty() ? "" : " or ").append(known->name());
  settings.add({"type", names,
                "The network: `pattern` for CPUs, or a residual tower, which Royal Reversi always uses.",
                [this] { return type; },
                [this](std::string_view text) {
                  if (find_architecture(text) == nullptr) return false;
                  type = text;
                  type_given = true;
                  return true;
                }});
  settings.number("margin_weight", margin_weight, 0, 1,
                  "The part of a finished game's value that follows its margin; the rest follows who won.");
  settings.choice("value_curve", value_curve, {"linear", "tanh"},
                  "How the value follows the margin. With a `margin_weight` below 1 it is always tanh.");
  for (const Architecture* const known : architectures()) known->declare(*this, settings);
}

void ModelOptions::resolve(const Game& game) {
  if (margin_weight < 1) value_curve = "tanh";
  const std::string_view objection = architecture().objection_to(game);
  if (objection.empty()) return;
  const auto able = std::ranges::find_if(
      architectures(), [&](const Architecture* known) { return known->objection_to(game).empty(); });
  if (type_given) {
    throw InputError(
        fmt::format("model.type must be {} for {}: {}", (*able)->name(), game.variant, objection));
  }
  type = (*able)->name();
}

const Architecture& ModelOptions::architecture() const {
  const Architecture* const found = find_architecture(type);
  if (found == nullptr) throw InputError("there is no model.type " + type);
  return *found;
}

void LearnerOptions::declare(Settings& settings) {
  settings.number("batch_size", batch_size, 8, 65'536, "Positions in a step, over all threads.");
  settings.choice("optimizer", optimizer, {"muon", "adamw"},
                  "For the hidden layers; heads and biases use AdamW.");
  settings.number("rate", rate, 0, 1, "The peak learning rate.");
  settings.number("embedding_rate", embedding_rate, 0, 1,
                  "Pattern: the peak learning rate of the embeddings.");
  settings.number("factor_rate", factor_rate, 0, 1,
                  "Pattern: the peak rate at which embeddings that agree in a part of their pattern learn "
                  "together; 0 is never.");
  settings.number("phase_rate", phase_rate, 0, 1,
                  "Pattern: the peak rate at which the phases of a dense layer grow apart. What they have in "
                  "common is learned at `rate`.");
  settings.number("weight_decay", weight_decay, 0, 1, "Decoupled weight decay on the hidden layers.");
  settings.number("embedding_decay", embedding_decay, 0, 1,
                  "Pattern: decoupled weight decay on the embeddings, at `embedding_rate`.");
  settings.number("hold", hold, 0, 1, "The part of the run at the peak rate, which then falls evenly.");
  settings.number("value_weight", value_weight, 0, 100, "Weight of the value loss; the policy's is 1.");
  settings.number(
      "close_focus", close_focus, 0, 100,
      "How much less a position counts where the network sees a large lead: 1 halves its weight at "
      "20 discs on 8x8, and 0 counts all alike.");
  settings.number("ownership_weight", ownership_weight, 0, 100,
                  "Weight of the loss on who ends up with each square.");
  settings.flag(
      "autograd", autograd,
      "Pattern: LibTorch differentiates the loss on the CPU too, in place of the faster hand-written "
      "gradient. A changed loss needs it.");
}

float LearnerOptions::rate_factor(long step, double progress) const {
  constexpr double kWarmUpSteps = 20;
  constexpr double kFloor = 0.02;
  const double warm_up = std::min(1.0, static_cast<double>(step + 1) / kWarmUpSteps);
  const double decay = progress <= hold ? 1 : (1 - progress) / (1 - hold);
  return static_cast<float>(warm_up * std::max(decay, kFloor));
}

float LearnerOptions::embedding_kept(long step, float rate_factor) const {
  constexpr int kStepsPerDecay = 64;
  if ((step + 1) % kStepsPerDecay != 0) return 1;
  return std::exp(-kStepsPerDecay * rate_factor * embedding_rate * embedding_decay);
}

}  // namespace outflank::model
