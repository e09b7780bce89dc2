#pragma once

// Linear layers in 8-bit arithmetic, with a scale for each output (Jacob et al., 2018).

#include <cstdint>
#include <span>

#include "common/aligned.h"

namespace outflank::model {

// Activations are bytes from 0 to 127, and an output is its scale times their weighted sum, plus its bias.
struct QuantisedLayer {
  int inputs = 0;
  int outputs = 0;
  AlignedVector<std::int8_t> weights;  // [output, input]
  AlignedVector<float> scales;
  AlignedVector<float> biases;

  // The biases in the units of the integer sums. With these an output is a single rounded product, which no
  // compiler can fuse with an addition, and so it is the same on every processor.
  AlignedVector<std::int32_t> integer_biases;
};

// One whose outputs are all wanted, with its weights in the order of place_of(), for matrix products.
//
// x86 without VNNI multiplies bytes into 16-bit sums, and widening those costs as much again. So weights are
// kept small enough that 16 bits hold a block's products from either half of its groups, whatever the
// activations. Every instruction set then gives the same integers.
struct TiledLayer : QuantisedLayer {
  static constexpr int kGroup = 4;   // inputs that one instruction multiplies in each 32-bit lane
  static constexpr int kBlock = 32;  // inputs between widenings; `inputs` is a multiple of it
  static constexpr int kPanel = 16;  // outputs whose weights lie together; `outputs` is a multiple of it

  [[nodiscard]] int place_of(int output, int input) const {
    return (output / kPanel * inputs + input / kGroup * kGroup) * kPanel + output % kPanel * kGroup +
           input % kGroup;
  }
};

// `matrix` is [output, input]. The steps are what one unit of an input and of an output stands for.
QuantisedLayer quantise_layer(std::span<const float> matrix, std::span<const float> biases, float input_step,
                              float output_step);
TiledLayer quantise_tiled_layer(std::span<const float> matrix, std::span<const float> biases,
                                float input_step, float output_step);

}  // namespace outflank::model
