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

// Stored examples as such a file, with metadata that names their game and the scale of their values.
TensorFile make_example_file(const Game& game, float margin_weight, std::span<const std::byte> rows);

// Reads such a file, from any program: `board`, `policy` and `value` are needed, and the rest is optional.
class ExampleFile {
 public:
  // Throws InputError if the tensors or the metadata are not for this game.
  ExampleFile(TensorFile file, const Game& game, float margin_weight);

  [[nodiscard]] std::int64_t size() const { return size_; }

  // False if the values are on another scale than `margin_weight`'s, and cannot be converted. They can be if
  // the file's own weight is 1, since each then stands for a margin.
  [[nodiscard]] bool values_fit() const { return values_fit_; }

  // The examples from number `first` up to `last`. Throws InputError, naming the first that is unsound.
  [[nodiscard]] model::Examples read(std::int64_t first, std::int64_t last) const;

 private:
  void check_shape(const std::string& name, const std::vector<std::int64_t>& shape) const;
  void read_scale(float margin_weight);
  [[nodiscard]] std::span<const float> row(const char* name, std::int64_t number) const;
  [[nodiscard]] float converted(float value) const;

  template <class Rules>
  [[nodiscard]] model::Example<Rules> read_one(std::int64_t number) const;

  TensorFile file_;
  Game game_;
  model::Encoding encoding_;
  std::int64_t size_ = 0;
  bool values_fit_ = true;
  std::vector<float> own_scale_;     // to convert: the value of each margin in the file,
  std::vector<float> wanted_scale_;  // and for the reader
};

}  // namespace outflank::dataset
