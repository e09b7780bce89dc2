#pragma once

// Outflank's own .book file: the book's arrays in a .safetensors container, with its checksum.

#include <string>

#include "book/book.h"
#include "common/tensor_file.h"

namespace outflank::book {

TensorFile to_tensors(const Book& book);

// Throws InputError, with the name, unless the file holds a book.
Book from_tensors(const TensorFile& file, const std::string& name);

}  // namespace outflank::book
