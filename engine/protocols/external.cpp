#include "engine/protocols/external.h"

#include <fmt/core.h>

#include <algorithm>

namespace outflank::engine {

void ExternalPlayer::catch_up(const records::Record& game) {
  const auto leads_to_game = [&](const records::Record& known) {
    return known.start == game.start &&
           std::ranges::mismatch(known.moves, game.moves).in1 == known.moves.end();
  };
  if (!known_ || !leads_to_game(known_->record())) {
    set_up(game.start);
    known_.emplace(game.start);
  }
  for (std::size_t ply = known_->record().moves.size(); ply < game.moves.size(); ++ply) {
    tell(known_->position(), game.moves[ply]);
    known_->play(game.moves[ply]);
  }
}

Move ExternalPlayer::checked_move(const std::string& answer, const Position& position) {
  const std::optional<Move> move = parse_move(answer, position.size());
  if (!move) process_.fail("answered with something that is not a move");
  if (!position.is_legal(*move)) {
    process_.fail(fmt::format("played the illegal move {} as {} in {}", move_name(*move, position.size()),
                              seat_name(position.to_move()), position.cells()));
  }
  return *move;
}

std::string ExternalPlayer::await_line(const Stopwatch& asked) {
  const double limit = options_.timeout + options_.seconds;
  std::optional<std::string> line = process_.receive(limit - asked.seconds());
  if (!line) process_.fail(fmt::format("did not answer within {} seconds (timeout=S allows longer)", limit));
  return *line;
}

}  // namespace outflank::engine
