#include "cli/terminal/book_report.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/terminal/board_view.h"
#include "cli/terminal/json_line.h"
#include "common/text.h"

namespace outflank::cli {
namespace {

std::string value_text(const std::optional<book::Value>& value) {
  return value ? worth({.discs = value->discs, .exact = value->exact}) : "";
}

nlohmann::ordered_json with_value(nlohmann::ordered_json json, const std::optional<book::Value>& value) {
  json["discs"] = nullptr;
  if (value) json["discs"] = value->discs;
  json["exact"] = value && value->exact;
  return json;
}

nlohmann::ordered_json name_or_null(const std::string& name) {
  return name.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(name);
}

void print_position_json(const book::Book& book, const records::Record& line) {
  const Position position = line.end();
  nlohmann::ordered_json json =
      with_value({{"to_move", lower_case(seat_name(position.to_move()))}}, book.value_after(line));
  json["name"] = name_or_null(book.names.of(line));
  json["line"] = move_names(book.values.best_line(position), position.size());
  json["moves"] = nlohmann::ordered_json::array();
  for (const book::BookMove& move : book.moves(position)) {
    json["moves"]
        .emplace_back(with_value({{"move", move_name(move.move, position.size())}}, move.value))
        .update({{"games", move.tally.games},
                 {"wins", move.tally.wins},
                 {"draws", move.tally.draws},
                 {"losses", move.tally.losses},
                 {"name", name_or_null(move.name)}});
  }
  json["positions"] = book.values.positions();
  print_json_line(json);
}

}  // namespace

void print_book_position(const book::Book& book, const records::Record& line, bool json) {
  if (json) {
    print_position_json(book, line);
    return;
  }
  const Position position = line.end();
  fmt::print("A book of {}, with {} positions searched and {} games.\n\n{}\n", book.game.name(),
             book.values.positions(), book.counts.games(), BoardView().draw(position));
  if (const std::string name = book.names.of(line); !name.empty()) fmt::print("Opening: {}\n", name);
  const std::optional<book::Value> value = book.value_after(line);
  fmt::print("{} to move{}{}.\n", seat_name(position.to_move()), value ? ": " : "", value_text(value));

  const std::vector<book::BookMove> moves = book.moves(position);
  if (moves.empty()) {
    fmt::print("The book has no moves here.\n");
    return;
  }
  fmt::print("  {:<8} {:>12} {:>8} {:>6}  {}\n", "move", "value", "games", "score", "name");
  for (const book::BookMove& move : moves) {
    const std::optional<double> score = move.tally.score();
    fmt::print("  {:<8} {:>12} {:>8} {:>6}  {}\n", move_name(move.move, position.size()),
               value_text(move.value), move.tally.games, score ? fmt::format("{:.0f}%", 100 * *score) : "",
               move.name);
  }
  if (const std::vector<Move> best = book.values.best_line(position); !best.empty())
    fmt::print("Best play: {}\n", move_names(best, position.size()));
}

void print_book_written(const book::Book& book, const std::string& path, bool json) {
  const std::optional<book::Value> value = book.values.value(Position(book.game));
  if (json) {
    print_json_line(
        with_value({{"positions", book.values.positions()}, {"games", book.counts.games()}}, value));
    return;
  }
  fmt::print("{} has {} positions searched and {} games.{}\n", path, book.values.positions(),
             book.counts.games(),
             value ? fmt::format(" For Black, the start is worth {}.", value_text(value)) : "");
}

}  // namespace outflank::cli
