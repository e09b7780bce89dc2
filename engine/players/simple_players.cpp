// The players `random` and `greedy`, which do not search.

#include "common/random.h"
#include "engine/players/player_kind.h"

namespace outflank::engine {
namespace {

Decision any_of(const std::vector<Move>& moves, std::uint64_t seed) {
  return {{.move = moves[Random(seed).below(moves.size())]}};
}

class RandomPlayer : public SerialPlayer {
 protected:
  Decision choose(const Turn& turn) override {
    return any_of(turn.game->position().legal_moves(), turn.seed);
  }
};

// Flips the most discs, and breaks ties at random.
class GreedyPlayer : public SerialPlayer {
 protected:
  Decision choose(const Turn& turn) override {
    const Position& position = turn.game->position();
    std::vector<Move> best;
    int most = 0;
    for (const Move move : position.legal_moves()) {
      const int discs = position.after(move).discs(position.to_move());
      if (discs < most) continue;
      if (discs > most) best.clear();
      most = discs;
      best.push_back(move);
    }
    return any_of(best, turn.seed);
  }
};

template <class SimplePlayer>
class SimpleKind : public CopyableKind<SimpleKind<SimplePlayer>> {
 public:
  [[nodiscard]] std::unique_ptr<Player> make(const PlayerContext& /*context*/) const override {
    return std::make_unique<SimplePlayer>();
  }
};

}  // namespace

std::unique_ptr<PlayerKind> random_kind() { return std::make_unique<SimpleKind<RandomPlayer>>(); }

std::unique_ptr<PlayerKind> greedy_kind() { return std::make_unique<SimpleKind<GreedyPlayer>>(); }

}  // namespace outflank::engine
