#include "book/book_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/error.h"
#include "rules/game_metadata.h"

namespace outflank::book {
namespace {

constexpr const char* kVersionKey = "outflank.book";
constexpr const char* kVersion = "1";

static_assert(sizeof(StoredValue) == 6 && sizeof(StoredTally) == 20, "they are the file's rows");

template <class Row>
void put_rows(TensorFile& file, const std::string& name, const std::vector<Row>& rows) {
  file.tensors[name] = Tensor::from_rows(std::span(rows));
}

template <class Row>
std::span<const Row> rows_of(const TensorFile& file, const std::string& name) {
  const auto found = file.tensors.find(name);
  if (found == file.tensors.end()) throw InputError(fmt::format("it has no {}", name));
  return found->second.as<Row>();
}

// Three arrays: the keys, the length of each one's list, and the lists one after another.
template <class Item>
void put_table(TensorFile& file, const std::string& name, const PositionMap<Item>& table) {
  std::vector<std::uint64_t> keys;
  std::vector<std::uint16_t> lengths;
  std::vector<Item> items;
  for (std::size_t number = 0; number < table.size(); ++number) {
    std::ranges::copy(table.key(number), std::back_inserter(keys));
    std::ranges::copy(table.list(number), std::back_inserter(items));
    lengths.push_back(table.list(number).size());
  }
  put_rows(file, name + ".positions", keys);
  put_rows(file, name + ".lengths", lengths);
  put_rows(file, name + ".moves", items);
}

template <class Item>
void get_table(const TensorFile& file, const std::string& name, PositionMap<Item>& table) {
  Key keys = rows_of<std::uint64_t>(file, name + ".positions");
  const auto lengths = rows_of<std::uint16_t>(file, name + ".lengths");
  auto items = rows_of<Item>(file, name + ".moves");
  if (keys.size() != lengths.size() * table.key_words() || std::ranges::count(lengths, 0) > 0 ||
      items.size() != std::accumulate(lengths.begin(), lengths.end(), std::size_t{0}))
    throw InputError(fmt::format("its {} do not fit together", name));
  table.reserve(lengths.size(), items.size());
  for (const std::size_t length : lengths) {
    table.append(table.insert(keys.first(table.key_words())), items.first(length));
    keys = keys.subspan(table.key_words());
    items = items.subspan(length);
  }
}

}  // namespace

TensorFile to_tensors(const Book& book) {
  TensorFile file{.metadata = metadata_of(book.game)};
  file.metadata[kVersionKey] = kVersion;
  file.metadata["player"] = book.player;
  put_table(file, "values", book.values.table);
  put_table(file, "counts", book.counts.table);
  std::vector fingerprints(book.counts.fingerprints.begin(), book.counts.fingerprints.end());
  std::ranges::sort(fingerprints);
  put_rows(file, "counts.games", fingerprints);
  const std::string names = book.names.text();
  file.tensors["names"] = Tensor::from_rows(std::span(names));
  return file;
}

Book from_tensors(const TensorFile& file, const std::string& name) {
  try {
    const auto version = file.metadata.find(kVersionKey);
    if (version == file.metadata.end()) throw InputError("it holds something else");
    if (version->second != kVersion) throw InputError("a newer Outflank wrote it");
    Book book(game_named_in(file.metadata).value_or(Game()));
    if (file.metadata.contains("player")) book.player = file.metadata.at("player");
    get_table(file, "values", book.values.table);
    get_table(file, "counts", book.counts.table);
    const auto fingerprints = rows_of<std::uint64_t>(file, "counts.games");
    book.counts.fingerprints.insert(fingerprints.begin(), fingerprints.end());
    const auto names = rows_of<char>(file, "names");
    book.names = Names::parse({names.data(), names.size()}, book.game);
    return book;
  } catch (const InputError& reason) {
    throw InputError(fmt::format("{} is not a usable book: {}", name, reason.what()));
  }
}

}  // namespace outflank::book
