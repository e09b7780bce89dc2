#include <fmt/core.h>

#include <limits>
#include <memory>

#include "capi/boundary.h"
#include "engine/players/lazy_player.h"
#include "model/model.h"

using namespace outflank;
using namespace outflank::capi;

struct outflank_player {
  outflank_player(engine::PlayerSpec spec, int threads)
      : player(std::move(spec), thread_count(threads), /*seed=*/0, interrupt) {}

  Interrupt interrupt;
  engine::LazyPlayer player;
};

namespace {

engine::Turn turn_within(const outflank_limits& limits, const engine::LiveGame& game) {
  constexpr double kLongest = 1e9;
  for (const double seconds : {limits.seconds, limits.clock_seconds, limits.increment_seconds}) {
    if (seconds >= 0 && seconds <= kLongest) continue;
    throw InputError(fmt::format("a limit must be from 0 to {} seconds, not {}", kLongest, seconds));
  }
  engine::Turn turn{.game = &game, .seconds = limits.seconds};
  if (limits.clock_seconds > 0 || limits.increment_seconds > 0)
    turn.clock = engine::TimeLeft{limits.clock_seconds, limits.increment_seconds};
  return turn;
}

}  // namespace

outflank_status outflank_player_new(const char* text, int threads, outflank_player** player) {
  return guarded([&] {
    required(player, "player");
    *player = new outflank_player(engine::PlayerSpec::load(required(text, "text")), threads);
  });
}

outflank_status outflank_player_from_bytes(const void* bytes, size_t size, const char* options, int threads,
                                           outflank_player** player) {
  return guarded([&] {
    required(player, "player");
    const std::string_view file(static_cast<const char*>(required(bytes, "bytes")), size);
    const model::Model network =
        model::make_model(std::make_shared<const model::Weights>(model::Weights::parse(file, "the bytes")));
    *player =
        new outflank_player(engine::PlayerSpec::of(network, options != nullptr ? options : ""), threads);
  });
}

void outflank_player_free(outflank_player* player) { delete player; }

outflank_status outflank_player_search(outflank_player* player, const outflank_position* position,
                                       const outflank_limits* limits, outflank_analysis* analysis) {
  return stoppable(player, [&] {
    required(analysis, "analysis");
    const engine::Decision decision =
        required(player, "player")
            ->player.decide(turn_within(limits != nullptr ? *limits : outflank_limits{},
                                        required(position, "position")->game));
    *analysis = {.move = decision.move,
                 .exact = decision.exact ? 1 : 0,
                 .value = decision.value,
                 .discs = decision.discs.value_or(std::numeric_limits<double>::quiet_NaN()),
                 .nodes = decision.nodes,
                 .depth = decision.depth};
  });
}

outflank_status outflank_player_new_game(outflank_player* player, uint64_t seed) {
  return guarded([&] {
    required(player, "player")->player.forget();
    player->player.seed(seed);
  });
}

void outflank_player_stop(outflank_player* player) {
  if (player != nullptr) player->interrupt.raise(SIGINT);
}

void outflank_player_cancel_stop(outflank_player* player) {
  if (player != nullptr) player->interrupt.lower();
}
