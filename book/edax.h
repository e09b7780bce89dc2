#pragma once

// The book.dat of Edax 4. A position there has a value for each move that leads to another position of the
// book (a link), and for the best of the others (its leaf). Values are whole discs.

#include <string>
#include <string_view>

#include "book/book.h"

namespace outflank::book {

// Throws InputError unless the book is for 8x8 Othello.
std::string to_edax(const Book& book);

// Throws InputError, with the name, unless the bytes are a whole book.
Book from_edax(std::string_view bytes, const std::string& name);

}  // namespace outflank::book
