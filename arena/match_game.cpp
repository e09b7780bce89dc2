#include "arena/match_game.h"

#include <cmath>

#include "common/random.h"

namespace outflank::arena {

MatchGame::MatchGame(int number, records::Record opening, const MatchOptions& options)
    : number_(number),
      seed_(options.seed),
      clocks_{options.clock_of(0), options.clock_of(1)},
      live_(std::move(opening)) {
  live_.pass_if_forced();
}

double MatchGame::seconds_left(const GameClock& clock, int side) const {
  return clock.seconds + clock.increment * moves_[side] - seconds_[side];
}

engine::Turn MatchGame::turn(int slot) const {
  engine::Turn turn{&live_, slot, Random(seed_).fork(number_).fork(live_.record().moves.size()).next()};
  if (const auto& clock = clocks_[side_to_move()])
    turn.clock = engine::TimeLeft{seconds_left(*clock, side_to_move()), clock->increment};
  return turn;
}

void MatchGame::play(const engine::Decision& decision, double seconds, Notes notes) {
  const int side = side_to_move();
  const std::optional<GameClock>& clock = clocks_[side];
  const bool is_late = clock && seconds > seconds_left(*clock, side);
  seconds_[side] += seconds;
  ++moves_[side];
  if (is_late || decision.resigns) {
    forfeit(is_late ? records::Verdict::Reason::kTimedOut : records::Verdict::Reason::kResigned);
    return;
  }
  // Rounded as a file has them, so that a game is the same once it has been saved and read back.
  annotations_.resize(live_.record().moves.size() + 1);
  if (notes.evaluation) annotations_.back().evaluation = std::round(100 * decision.choice().margin()) / 100;
  if (notes.seconds) annotations_.back().seconds = std::round(1000 * seconds) / 1000;
  live_.play(decision.move);
  live_.pass_if_forced();
}

void MatchGame::forfeit(records::Verdict::Reason reason) {
  verdict_ = records::Verdict::win_for(other(live_.position().to_move()), reason);
}

PlayedGame MatchGame::result(const std::array<std::string, 2>& names) const {
  records::Record record = live_.record();
  for (Seat seat = 0; seat < record.start.players(); ++seat) record.player(seat) = names[side_of(seat)];
  for (std::size_t ply = 0; ply < annotations_.size(); ++ply) record.annotate(ply, annotations_[ply]);
  for (const Seat seat : {kBlack, kWhite}) {
    if (const auto& clock = clocks_[side_of(seat)]) record.clocks[seat] = {clock->seconds, clock->increment};
  }
  record.verdict = verdict_;
  return PlayedGame::of(number_, std::move(record));
}

}  // namespace outflank::arena
