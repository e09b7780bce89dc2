#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/aligned.h"

namespace outflank::inline common {

// An array of float32 numbers or of bytes, which belongs to no library or device.
struct Tensor {
  enum class Type { kFloat, kByte };
  static constexpr std::uint64_t kMostBytes = 4ULL << 30;  // in a file

  Type type = Type::kFloat;
  std::vector<std::int64_t> shape;
  AlignedVector<std::byte> bytes;

  static Tensor zeros(std::vector<std::int64_t> shape, Type type = Type::kFloat);

  // Plain structs as rows of bytes.
  template <class Row>
  static Tensor from_rows(std::span<const Row> rows) {
    const std::span<const std::byte> raw = std::as_bytes(rows);
    return {Type::kByte, {std::ssize(rows), sizeof(Row)}, AlignedVector<std::byte>(raw.begin(), raw.end())};
  }

  // False if it holds an infinity or a NaN.
  [[nodiscard]] bool is_finite() const;

  template <class T = float>
  std::span<T> as() {
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
  }
  template <class T = float>
  [[nodiscard]] std::span<const T> as() const {
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
  }
};

// The content of a .safetensors file: named tensors, and text about them. Loading one runs no code.
struct TensorFile {
  std::map<std::string, Tensor> tensors;
  std::map<std::string, std::string> metadata;

  // Throws InputError, naming the file, if it is missing, damaged, of another kind or of a newer format
  // (NewerFormat). A file that another program wrote has no checksum, and is read without one.
  static TensorFile load(const std::filesystem::path& path);

  // The same from a file's bytes. `name` stands for it in messages.
  static TensorFile parse(std::string_view bytes, const std::string& name);

  // Atomically, with the format version and a checksum.
  void save(const std::filesystem::path& path) const;

  // Saves a file that need not fit in memory. Every tensor has `rows` along its first axis, and `part` gives
  // a file of those from `first` up to `last`.
  using Part = std::function<TensorFile(std::int64_t first, std::int64_t last)>;
  static void save_in_parts(const std::filesystem::path& path, std::int64_t rows, const Part& part);

  // The bytes that save() writes.
  [[nodiscard]] std::string serialise() const;
};

}  // namespace outflank::inline common
