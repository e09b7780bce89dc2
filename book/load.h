#pragma once

// A BOOK as a user names it: a .book file, Edax's .dat, or `pretrained`.

#include <filesystem>

#include "book/book.h"
#include "common/system.h"

namespace outflank::book {

enum class BookFormat { kOwn, kEdax };

// By the extension, in either case. Throws InputError for any other, `pretrained` included.
BookFormat format_of(const std::filesystem::path& path);

// Throws InputError, naming the file, if it is missing, damaged or no book.
Book load_book(const std::filesystem::path& path);

// Held by whoever changes a book's file, so that two cannot undo each other's work. It is a lock on an empty
// file beside the book, since each save puts a new file in the book's place.
class BookLock {
 public:
  // Throws InputError if another holds it.
  explicit BookLock(const std::filesystem::path& book);
  BookLock(const BookLock&) = delete;
  BookLock& operator=(const BookLock&) = delete;
  ~BookLock();

 private:
  std::filesystem::path path_;
  std::optional<PathLock> lock_;
};

// Whole or not at all. Edax's format keeps only values, and only of 8x8 Othello.
void save_book(const Book& book, const std::filesystem::path& path);

}  // namespace outflank::book
