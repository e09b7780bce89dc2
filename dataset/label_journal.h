#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/system.h"

namespace outflank::dataset {

// The examples that `label` has made so far, in a file beside its output: a line that says who labels, and
// then the rows as they lie in memory.
class LabelJournal {
 public:
  static std::filesystem::path path_for(const std::filesystem::path& output);

  // Throws InputError if the journal is in use, or holds the work of another labeller.
  LabelJournal(const std::filesystem::path& output, const std::string& labeller, std::size_t row_bytes);

  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] std::vector<std::byte> read(std::int64_t first, std::int64_t last) const;
  void append(std::span<const std::byte> rows);
  void remove() const;

  // Throws InputError, saying that the journal is of other work.
  [[noreturn]] void refuse(std::string_view other) const;

 private:
  std::filesystem::path path_;
  std::string heading_;
  std::int64_t row_bytes_;
  std::int64_t size_ = 0;
  std::optional<PathLock> lock_;
};

}  // namespace outflank::dataset
