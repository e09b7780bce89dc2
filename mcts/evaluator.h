#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "rules/board.h"
#include "rules/game.h"

namespace outflank {

// A position as a network sees it.
template <class Bits>
struct Planes {
  Board<Bits> board;
  Bits legal{};
};

// Positions in, priors and values out. A batch is reused, and allocates only when it grows.
class Batch {
 public:
  explicit Batch(const Game& game) : words_(3 * words_for(game.size)), squares_(game.squares()) {}

  [[nodiscard]] int size() const { return size_; }
  void clear() { size_ = 0; }

  // Returns the position's row. Bits must be the game's layout.
  template <class Bits>
  int add(const Planes<Bits>& position) {
    if (size_ == values_.size()) grow();
    std::memcpy(&planes_[size_ * words_], &position, sizeof position);
    return size_++;
  }

  template <class Bits>
  [[nodiscard]] Planes<Bits> planes(int row) const {
    Planes<Bits> position;
    std::memcpy(static_cast<void*>(&position), &planes_[row * words_], sizeof position);
    return position;
  }

  // The first entries are the probabilities of the legal moves, lowest square first. The rest are scratch.
  std::span<float> priors(int row) { return {&priors_[row * squares_], static_cast<std::size_t>(squares_)}; }

  // For the mover, from -1 to 1.
  float& value(int row) { return values_[row]; }

 private:
  void grow() {
    const std::size_t rows = 2 * values_.size() + 16;
    planes_.resize(rows * words_);
    priors_.resize(rows * squares_);
    values_.resize(rows);
  }

  int words_;
  int squares_;
  int size_ = 0;
  std::vector<std::uint64_t> planes_;
  std::vector<float> priors_;
  std::vector<float> values_;
};

// A network, or anything that stands in for one. Each thread has its own.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // Fills in the priors and the value of every row.
  virtual void evaluate(Batch& batch) = 0;
};

// Makes evaluators that share one set of weights. It may be called from any thread.
using EvaluatorFactory = std::function<std::unique_ptr<Evaluator>()>;

// A trained network as its users see it, free of any library's types.
struct Model {
  Game game;
  EvaluatorFactory exact;   // float32, as LibTorch computes it
  EvaluatorFactory fast;    // for search; it may be quantised
  float margin_weight = 0;  // of the Outcome that its values predict
};

}  // namespace outflank
