#include "book/load.h"

#include <fmt/core.h>

#include <fstream>

#include "book/book_file.h"
#include "book/edax.h"
#include "book/pretrained.h"
#include "common/error.h"
#include "common/files.h"
#include "common/text.h"

namespace outflank::book {

BookFormat format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".book") return BookFormat::kOwn;
  if (extension == ".dat") return BookFormat::kEdax;
  throw InputError(
      fmt::format("'{}' is not a book's file, whose name ends in .book or, for Edax's, .dat", path.string()));
}

Book load_book(const std::filesystem::path& path) {
  if (path == kPretrainedName)
    return from_tensors(TensorFile::parse(pretrained_bytes(), kPretrainedName), kPretrainedName);
  if (format_of(path) == BookFormat::kEdax) return from_edax(read_file(path), path.string());
  return from_tensors(TensorFile::load(path), path.string());
}

BookLock::BookLock(const std::filesystem::path& book) : path_(book.string() + ".lock") {
  // The last holder removes the file as it leaves, and a lock on a file that is gone keeps nobody out.
  do {
    if (!std::ofstream(path_, std::ios::app))
      throw InputError(fmt::format("cannot write to {}", book.string()));
    if (!lock_.emplace(path_).acquire())
      throw InputError(fmt::format("another process is changing {}", book.string()));
  } while (!std::filesystem::exists(path_));
}

BookLock::~BookLock() {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

void save_book(const Book& book, const std::filesystem::path& path) {
  if (format_of(path) == BookFormat::kEdax) {
    write_file(path, to_edax(book));
  } else {
    to_tensors(book).save(path);
  }
}

}  // namespace outflank::book
