#include "dataset/label_journal.h"

#include <fmt/core.h>

#include <fstream>

#include "common/error.h"
#include "common/files.h"

namespace outflank::dataset {

namespace fs = std::filesystem;

fs::path LabelJournal::path_for(const fs::path& output) { return fs::path(output).concat(".unfinished"); }

LabelJournal::LabelJournal(const fs::path& output, const std::string& labeller, std::size_t row_bytes)
    : path_(path_for(output)),
      heading_(fmt::format("outflank label, rows of {} bytes: {}\n", row_bytes, labeller)),
      row_bytes_(static_cast<std::int64_t>(row_bytes)) {
  if (!fs::exists(path_)) write_file(path_, heading_);
  if (!lock_.emplace(path_).acquire())
    throw InputError(fmt::format("another process is writing {}", output.string()));
  std::string found(heading_.size(), '\0');
  std::ifstream(path_, std::ios::binary).read(found.data(), std::ssize(found));
  if (found != heading_) refuse("player or seed");
  size_ = (static_cast<std::int64_t>(fs::file_size(path_)) - std::ssize(heading_)) / row_bytes_;
  fs::resize_file(path_, heading_.size() + size_ * row_bytes_);  // a kill may have torn the last row
}

std::vector<std::byte> LabelJournal::read(std::int64_t first, std::int64_t last) const {
  std::vector<std::byte> rows((last - first) * row_bytes_);
  std::ifstream stream(path_, std::ios::binary);
  stream.seekg(std::ssize(heading_) + first * row_bytes_);
  if (!stream.read(reinterpret_cast<char*>(rows.data()), std::ssize(rows)))
    throw std::runtime_error("cannot read " + path_.string());
  return rows;
}

void LabelJournal::append(std::span<const std::byte> rows) {
  append_to_file(path_, {reinterpret_cast<const char*>(rows.data()), rows.size()});
  size_ += std::ssize(rows) / row_bytes_;
}

void LabelJournal::remove() const { fs::remove(path_); }

void LabelJournal::refuse(std::string_view other) const {
  throw InputError(fmt::format(
      "{} holds unfinished labels for another {}. Repeat that command to finish them, or delete the file",
      path_.string(), other));
}

}  // namespace outflank::dataset
