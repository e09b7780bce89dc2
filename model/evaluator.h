#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/encoding.h"
#include "model/value_scale.h"
#include "rules/planes.h"
#include "rules/position.h"

namespace outflank::model {

// A batch of positions for a network, with room for its outputs: the move priors and the values. A batch is
// reused, and allocates only when it grows.
class Batch {
 public:
  explicit Batch(const Game& game) : Batch(Encoding(game)) {}
  explicit Batch(const Encoding& encoding)
      : row_words_(encoding.row_words),
        set_words_(encoding.words),
        policy_size_(encoding.policy_size),
        seats_(encoding.values) {}

  [[nodiscard]] int size() const { return size_; }
  void clear() { size_ = 0; }

  // Returns the position's row. Input must be that of the game's rules.
  template <class Input>
  int add(const Input& position) {
    if (size_ == capacity_) grow();
    std::memcpy(&words_[size_ * row_words_], &position, sizeof position);
    return size_++;
  }

  // Every row, or one, as Encoding describes them.
  [[nodiscard]] std::span<const std::uint64_t> words() const { return {words_.data(), size_ * row_words_}; }
  [[nodiscard]] std::span<const std::uint64_t> words(int row) const {
    return {&words_[row * row_words_], row_words_};
  }

  // The planes that every game begins with. Bits must be the game's layout.
  template <class Bits, class Input = Planes<Bits>>
  [[nodiscard]] Input planes(int row) const {
    Input position;
    std::memcpy(static_cast<void*>(&position), &words_[row * row_words_], sizeof position);
    return position;
  }

  [[nodiscard]] int discs(int row) const {
    int sum = 0;
    for (const std::uint64_t word : words(row).first(2 * set_words_)) sum += std::popcount(word);
    return sum;
  }

  // The first entries are the probabilities of the legal actions, lowest first. The rest are scratch.
  std::span<float> priors(int row) { return {&priors_[row * policy_size_], policy_size_}; }

  // From -1 to 1: as many as Encoding::values, and the first of them, which is the mover's.
  std::span<float> values(int row) { return {&values_[row * seats_], seats_}; }
  float& value(int row) { return values_[row * seats_]; }

 private:
  void grow() {
    capacity_ = 2 * capacity_ + 16;
    words_.resize(capacity_ * row_words_);
    priors_.resize(capacity_ * policy_size_);
    values_.resize(capacity_ * seats_);
  }

  std::size_t row_words_;
  std::size_t set_words_;
  std::size_t policy_size_;
  std::size_t seats_;
  int size_ = 0;
  int capacity_ = 0;
  std::vector<std::uint64_t> words_;
  std::vector<float> priors_;
  std::vector<float> values_;
};

// A forced pass is played first, so a row may be for a later seat than its position's.
Batch batch_of(const Game& game, std::span<const Position> positions);

// One row as an exported model takes it: [plane, size, size].
void write_board(const Encoding& encoding, const Batch& batch, int row, float* out);

// A network, or anything that stands in for one. Each thread has its own.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // A device may begin on a batch here, while the caller does other work. evaluate() must follow, with that
  // batch.
  virtual void start(const Batch& /*batch*/) {}

  // Fills in the priors and the values of every row.
  virtual void evaluate(Batch& batch) = 0;
};

// Makes evaluators that share one set of weights. It may be called from any thread.
using EvaluatorFactory = std::function<std::unique_ptr<Evaluator>()>;

struct QuantisedNetwork;
struct Weights;

// A trained network as its users see it, free of any library's types.
struct Model {
  Game game;
  EvaluatorFactory exact;  // in float32
  EvaluatorFactory fast;   // for search; it may be quantised, or in half precision on a GPU
  ValueScale scale;
  int widest_batch = 32;                              // that `fast` gains from
  std::shared_ptr<const Weights> weights;             // null if the network is not one of Outflank's own
  std::shared_ptr<const QuantisedNetwork> quantised;  // the 8-bit pattern network; null for any other

  // Options of MCTS that it was trained with and should play with, if they are not the usual ones.
  std::map<std::string, std::string> search_settings;
};

}  // namespace outflank::model
