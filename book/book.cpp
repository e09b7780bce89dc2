#include "book/book.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.h"

namespace outflank::book {
namespace {

Game for_two(const Game& game) {
  if (game.players != 2) throw InputError(fmt::format("a book is for two players, not for {}", game.name()));
  return game;
}

}  // namespace

Book::Book(const Game& for_game)
    : game(for_two(for_game)), values(game), counts(game), names(Names::traditional(game)) {}

void Book::check_is_for(const Game& other) const {
  if (other != game) throw InputError(fmt::format("the book is for {}, not {}", game.name(), other.name()));
}

std::vector<BookMove> Book::moves(const Position& position) const {
  if (position.must_pass()) {
    const std::optional<Value> value = values.value(position);
    return value ? std::vector{BookMove{kPass, value}} : std::vector<BookMove>();
  }
  const std::vector<ValuedMove> valued = values.moves(position);
  std::vector<BookMove> known;
  for (const Move move : position.legal_moves()) {
    BookMove entry{
        .move = move, .tally = counts.tally(position, move), .name = names.of(position.after(move))};
    if (const auto found = std::ranges::find(valued, move, &ValuedMove::move); found != valued.end()) {
      entry.value = found->value;
      entry.depth = found->depth;
    }
    if (entry.value || entry.tally.games > 0) known.push_back(std::move(entry));
  }
  std::ranges::stable_sort(known, std::greater(), [](const BookMove& move) {
    return std::pair(move.value ? std::optional(move.value->discs) : std::nullopt, move.tally.games);
  });
  return known;
}

std::optional<Value> Book::value_after(const records::Record& line) const {
  if (const std::optional<Value> own = values.value(line.end()); own || line.moves.empty()) return own;
  records::Record shorter = line;
  shorter.moves.pop_back();
  const std::vector<ValuedMove> valued = values.moves(shorter.end());
  const auto last = std::ranges::find(valued, line.moves.back(), &ValuedMove::move);
  return last == valued.end() ? std::nullopt : std::optional(last->value.negated());
}

std::optional<int> Book::exit_ply(const records::Record& record) const {
  const auto is_known = [&](const Position& position) {
    return !position.can_place() || values.has(position) || counts.table.find(Canonical(position).key());
  };
  Position position = record.start;
  if (!is_known(position)) return std::nullopt;  // it was never in the book
  for (int ply = 0; ply < record.moves.size(); ++ply) {
    position.play(record.moves[ply]);
    if (!is_known(position)) return ply;
  }
  return std::nullopt;
}

}  // namespace outflank::book
