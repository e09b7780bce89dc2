#include "engine/protocols/external.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.h"

namespace outflank::engine {

void ExternalOptions::declare(Settings& settings) {
  declare_seconds(settings, seconds);
  settings.number("timeout", timeout, 0.01, 1e6, "Seconds to wait for an answer");
  declare_text(settings, "dir", dir, "The engine's working directory");
  declare_text(settings, "cmd", cmd, "The command that starts the engine");
}

void ExternalOptions::check() const { [[maybe_unused]] const Launch found(cmd, dir); }

void check_protocols_play(const Game& game) {
  if (!game.traits().has_protocols) throw InputError("its protocol knows only Othello");
}

Decision ExternalPlayer::choose(const Turn& turn) {
  const Position& position = turn.game->position();
  clock_ = options_.seconds > 0 ? std::nullopt : turn.clock;
  seat_ = position.to_move();
  catch_up(turn.game->record());
  const Stopwatch thinking;
  Decision decision = ask_for_move(position);
  if (!decision.resigns) check_time_used(position, thinking.seconds());
  return decision;
}

// An engine that misreads its time would make a match unfair without anyone noticing. Forced moves and the
// endgame are left out, since any engine may answer those at once.
void ExternalPlayer::check_time_used(const Position& position, double seconds) {
  constexpr int kEnoughMoves = 3;
  constexpr double kLag = 0.02;  // seconds a move
  const double given = clock_ ? time_for_move(*clock_, position) : options_.seconds;
  const bool is_midgame = 2 * position.empties() > position.size() * position.size();
  if (given == 0 || !is_midgame || position.legal_moves().size() < 2) return;
  seconds_given_ += given;
  seconds_used_ += seconds;
  if (++timed_moves_ < kEnoughMoves) return;
  // Under a game's clock, an engine has its own idea of a move's share.
  const double tolerance = clock_ ? 10 : 4;
  const bool far_less = seconds_used_ < seconds_given_ / tolerance;
  const bool more = !clock_ && seconds_used_ > 1.25 * seconds_given_ + kLag * timed_moves_;
  if ((far_less || more) && !options_.warned->exchange(true)) {
    fmt::print(stderr, "Warning: engine '{}' uses {} time than it is given: {:.3f} s a move, of {:.3f} s\n",
               name_, more ? "more" : "far less", seconds_used_ / timed_moves_,
               seconds_given_ / timed_moves_);
  }
}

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
  const double limit = options_.timeout + (clock_ ? clock_->seconds : options_.seconds);
  std::optional<std::string> line = process_.receive(limit - asked.seconds());
  if (!line) process_.fail(fmt::format("did not answer within {} seconds (timeout=S allows longer)", limit));
  return *line;
}

}  // namespace outflank::engine
