#include "model/history.h"

#include <fmt/core.h>

#include <cstdlib>

namespace outflank::model {
namespace {

constexpr const char* kGamesKey = "games";
constexpr const char* kEarlierGamesKey = "games_before_this_run";

std::optional<double> count_in(const Weights& weights, const char* key) {
  const auto found = weights.file.metadata.find(key);
  if (found == weights.file.metadata.end()) return std::nullopt;
  const double count = std::strtod(found->second.c_str(), nullptr);
  return count >= 0 && count < 1e15 ? std::optional(count) : std::nullopt;
}

}  // namespace

std::optional<double> games_learned_from(const Weights& weights) { return count_in(weights, kGamesKey); }

void note_earlier_games(Weights& weights, double games) {
  weights.file.metadata[kEarlierGamesKey] = fmt::format("{:.0f}", games);
}

void note_own_games(Weights& weights, std::int64_t games) {
  const double all = count_in(weights, kEarlierGamesKey).value_or(0) + static_cast<double>(games);
  weights.file.metadata[kGamesKey] = fmt::format("{:.0f}", all);
}

void note_scale(Weights& weights, const ValueScale& scale) {
  for (const auto& [key, value] : weights.scale().metadata()) weights.file.metadata.erase(key);
  weights.file.metadata.merge(scale.metadata());
}

}  // namespace outflank::model
