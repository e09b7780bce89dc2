#include "engine/players/player.h"

#include <algorithm>
#include <cmath>

namespace outflank::engine {
namespace {

// A convention, not a fit: a lead of this many discs is shown as a value of 0.76.
constexpr double kDiscsPerUnit = 16;

}  // namespace

std::vector<Decision> SerialPlayer::decide(std::span<const Turn> turns) {
  std::vector<Decision> decisions;
  for (const Turn& turn : turns) {
    const Position& position = turn.game->position();
    Decision decision;
    if (position.can_place()) {
      decision = choose(*turn.game, turn.seed);
      for (const Move move : position.legal_squares()) {
        decision.policy.push_back({move, move == move_square(decision.move) ? 1.0F : 0.0F});
      }
    } else if (position.is_over()) {
      decision = exact_decision(kPass, position.margin(position.to_move()));
    } else if (position.players() == 2) {  // with more, the next seat's value says little of this one's
      LiveGame passed = *turn.game;
      passed.play(kPass);
      const Decision reply = choose(passed, turn.seed);
      decision.value = 0 - reply.value;
      if (reply.discs) decision.discs = 0 - *reply.discs;
    }
    decisions.push_back(std::move(decision));
  }
  return decisions;
}

Decision exact_decision(Move move, int margin) {
  return {{.move = move, .value = static_cast<float>(std::clamp(margin, -1, 1))}, margin};
}

Decision estimated_decision(Move move, double margin) {
  return {{.move = move, .value = static_cast<float>(std::tanh(margin / kDiscsPerUnit))}, margin};
}

double expected_margin(const Decision& decision) {
  return decision.discs.value_or(kDiscsPerUnit *
                                 std::atanh(std::clamp<double>(decision.value, -0.999, 0.999)));
}

}  // namespace outflank::engine
