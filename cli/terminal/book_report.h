#pragma once

#include "book/book.h"

namespace outflank::cli {

// What a book knows of the position after a line, as text or as one JSON object.
void print_book_position(const book::Book& book, const records::Record& line, bool json);

// Its size and its value for the start, after it has been written to `path`.
void print_book_written(const book::Book& book, const std::string& path, bool json);

}  // namespace outflank::cli
