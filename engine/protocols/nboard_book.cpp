#include "engine/protocols/nboard_book.h"

#include <fmt/core.h>

#include <algorithm>

#include "book/load.h"
#include "book/pretrained.h"
#include "engine/analyst.h"
#include "engine/protocols/nboard.h"

namespace outflank::engine {

std::string nboard_book_lines(const PlayerSpec& player, const Position& position, int count) {
  const book::Book* const book = player.book().book.get();
  if (book == nullptr) return "";
  const std::vector<book::ValuedMove> moves = book->values.moves(position);
  const auto wanted = std::min<std::size_t>(count, position.legal_moves().size());
  if (moves.empty() || moves.size() < wanted) return "";

  const std::string depth =
      book->values.value(position)->exact ? "100%" : std::to_string(std::max(moves.front().depth, 1));
  std::string text;
  for (const book::ValuedMove& move : std::span(moves).first(wanted)) {
    const Position next = position.after(move.move);
    text += "book " + nboard_move(move.move, position.size());
    for (const Move later : book->values.best_line(next)) text += nboard_move(later, position.size());
    text +=
        fmt::format(" {:.2f} {} {}", move.value.discs, book->counts.tally(position, move.move).games, depth);
    const std::string name = book->names.of(next);
    text += name.empty() ? "\n" : " " + name + "\n";
  }
  return text;
}

void learn_game(const PlayerSpec& player, const records::Record& game, int threads) {
  constexpr int kNewPositions = 4;  // the controller waits meanwhile
  const BookOption& option = player.book();
  if (!option.book || option.path == book::kPretrainedName ||
      book::format_of(option.path) != book::BookFormat::kOwn)
    return;
  // The file is read again, since another engine or `book build` may have added to it.
  const book::BookLock lock(option.path);
  book::Book book = book::load_book(option.path);
  book.check_is_for(game.start.game());
  book.counts.add(game);

  const Interrupt never;
  Analyst analyst(player, {.game = book.game, .threads = player.usable_threads(threads)}, never);
  LiveGame live(game.start);
  for (int ply = 0, searched = 0; ply < game.moves.size() && searched < kNewPositions;
       live.play(game.moves[ply++])) {
    if (!live.position().can_place() || book.values.has(live.position())) continue;
    book.values.add(live.position(), analyst.value_every_move(live));
    ++searched;
  }
  book.values.back_up(game.start);
  book::save_book(book, option.path);
  *option.book = std::move(book);
}

}  // namespace outflank::engine
