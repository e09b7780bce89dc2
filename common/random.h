#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace outflank::inline common {

// A SplitMix64 generator (Steele, Lea and Flood, 2014). Its whole state is one word, so it is saved by
// copying, and unlike the standard library's distributions it gives the same numbers with every compiler.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_(seed) {}

  // An independent stream for the `number`th user of this one, such as a game. This stream does not move.
  [[nodiscard]] Random fork(std::uint64_t number) const { return Random(mix(mix(state_ + kStep) ^ number)); }

  std::uint64_t next() { return mix(state_ += kStep); }

  // From 0 to count - 1.
  std::uint64_t below(std::uint64_t count) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * count) >> 64);
  }

  // Strictly between 0 and 1.
  float uniform() { return (static_cast<float>(next() >> 41) + 0.5F) * 0x1p-23F; }

  // Gumbel(0, 1), by inverting its distribution function.
  float gumbel() { return -std::log(-std::log(uniform())); }

  // A standard normal, by the Box-Muller transform.
  float normal() {
    const float radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi_v<float> * uniform());
  }

  // Gamma(shape, 1), by Marsaglia and Tsang's method (2000). Normalised draws make a Dirichlet sample.
  float gamma(float shape) {
    if (shape < 1) {
      const float correction = std::pow(uniform(), 1 / shape);
      return gamma(shape + 1) * correction;
    }
    const float d = shape - 1.0F / 3;
    while (true) {
      const float x = normal();
      const float root = 1 + x / std::sqrt(9 * d);
      const float v = root * root * root;
      if (v > 0 && std::log(uniform()) < x * x / 2 + d - d * v + d * std::log(v)) return d * v;
    }
  }

  // Random(state()) continues this stream.
  [[nodiscard]] std::uint64_t state() const { return state_; }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace outflank::inline common
