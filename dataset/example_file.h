#pragma once

// Examples as named float tensors: the layout of a replay export and of `label`'s output. See docs/export.md.

#include <cstdint>
#include <span>

#include "common/tensor_file.h"
#include "model/example.h"

namespace outflank::dataset {

// Throws InputError if so many examples would not fit in the memory or in such a file. The message says that
// `remedy` and the number that would fit.
void check_room_to_unpack(const Game& game, std::int64_t count, std::string_view remedy);

// The most examples that such a file can hold.
std::int64_t most_examples_in_file(const Game& game);

// Stored examples as such a file, with metadata that names their game and the scale of their values.
TensorFile make_example_file(const Game& game, const model::ValueScale& scale,
                             std::span<const std::byte> rows);

// Reads such a file, from any program: `board`, `policy` and `value` are needed, and the rest is optional.
class ExampleFile {
 public:
  // Throws InputError if the tensors or the metadata are not for this game, or if the values cannot be put
  // on this scale.
  ExampleFile(TensorFile file, const Game& game, const model::ValueScale& scale);

  [[nodiscard]] std::int64_t size() const { return size_; }

  // The first example from this one on that cannot belong to the game of the one before it, or size().
  [[nodiscard]] std::int64_t next_game(std::int64_t number) const;

  // The examples from number `first` up to `last`. Throws InputError, naming the first that is unsound.
  [[nodiscard]] model::Examples read(std::int64_t first, std::int64_t last) const;

 private:
  void check_shape(const std::string& name, const std::vector<std::int64_t>& shape) const;
  void read_scale();
  [[nodiscard]] std::span<const float> row(const char* name, std::int64_t number) const;
  [[nodiscard]] float converted(float value, int empties) const;

  template <class Rules>
  void read_values(std::int64_t number, model::Example<Rules>& example) const;
  template <class Rules>
  [[nodiscard]] model::Example<Rules> read_one(std::int64_t number) const;

  TensorFile file_;
  Game game_;
  model::Encoding encoding_;
  std::int64_t size_ = 0;
  model::ValueScale own_scale_;
  model::ValueScale wanted_scale_;
};

}  // namespace outflank::dataset
