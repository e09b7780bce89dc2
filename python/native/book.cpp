#include "book/load.h"
#include "python/native/bindings.h"

namespace outflank::python {
namespace {

// The fields of BookMove in python/outflank/_book.py.
using MoveRow =
    std::tuple<std::string, std::optional<double>, bool, int, int, int, int, std::optional<std::string>>;

std::optional<std::string> unless_empty(const std::string& name) {
  return name.empty() ? std::nullopt : std::optional(name);
}

std::vector<MoveRow> book_moves(const book::Book& book, const Position& position) {
  book.check_is_for(position.game());
  std::vector<MoveRow> rows;
  for (const auto& [move, value, depth, tally, name] : book.moves(position)) {
    rows.emplace_back(move_name(move, position.size()), value ? std::optional(value->discs) : std::nullopt,
                      value && value->exact, tally.games, tally.wins, tally.draws, tally.losses,
                      unless_empty(name));
  }
  return rows;
}

}  // namespace

void bind_book(nb::module_& module) {
  nb::class_<book::Book>(module, "Book")
      .def(
          "__init__",
          [](book::Book* self, const std::filesystem::path& path) {
            new (self) book::Book(book::load_book(path));
          },
          "path"_a)
      .def_ro("game", &book::Book::game)
      .def("positions", [](const book::Book& self) { return self.values.positions(); })
      .def("moves", book_moves, "position"_a)
      .def(
          "name",
          [](const book::Book& self, const Position& position) {
            return unless_empty(self.names.of(position));
          },
          "position"_a);
}

}  // namespace outflank::python
