#include "engine/players/lazy_player.h"

#include <fmt/core.h>

#include "common/error.h"

namespace outflank::engine {

Decision LazyPlayer::decide(Turn turn) {
  const Game game = turn.game->position().game();
  if (spec_.model() != nullptr && spec_.model()->game != game) {
    throw InputError(fmt::format("the model is for {}, but the position is of {}", spec_.model()->game.name(),
                                 game.name()));
  }
  const bool timed = turn.clock || turn.seconds > 0;
  if (game != game_ || timed != timed_) release();
  game_ = game;
  timed_ = timed;

  // A search that throws may leave its tree half updated, so the player is kept only if it returns.
  std::unique_ptr<Player> player = std::move(player_);
  if (!player) player = (timed ? spec_.for_clock() : spec_).make(game, threads_, interrupt_);
  player->check_start(turn.game->record().start);
  turn.seed = random_.next();
  Decision decision = player->decide_one(turn);
  player_ = std::move(player);
  return decision;
}

void LazyPlayer::forget() {
  if (player_) player_->new_game(0);
}

}  // namespace outflank::engine
