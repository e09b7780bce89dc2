#pragma once

// Vector code for the float32 embedding table.

#include <cstdint>
#include <span>

namespace outflank::model {

// To units of kEmbeddingStep, plus kEmbeddingZero.
inline constexpr int kEmbeddingZero = 128;
void quantise_embedding(std::span<const float> table, std::span<std::uint8_t> quantised);

}  // namespace outflank::model
