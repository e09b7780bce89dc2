#include "engine/players/player.h"

#include <algorithm>

namespace outflank::engine {

Decision Decision::of(const Candidate& choice) {
  return {{.move = choice.move, .value = choice.value.value_or(0)}, choice.discs, choice.exact};
}

double Turn::time_limit(double own_seconds) const {
  const auto least = [](double a, double b) { return a > 0 && b > 0 ? std::min(a, b) : std::max(a, b); };
  const double limit = least(own_seconds, seconds);
  if (!clock) return limit;
  constexpr double kForcedMoveShare = 0.02;  // enough for a rough evaluation
  const bool is_forced = lines == 0 && game->position().legal_moves().size() <= 1;
  return least(limit, time_for_move(*clock, game->position()) * (is_forced ? kForcedMoveShare : 1));
}

std::vector<Decision> SerialPlayer::decide(std::span<const Turn> turns) {
  std::vector<Decision> decisions;
  for (const Turn& turn : turns) {
    const Position& position = turn.game->position();
    if (position.is_over()) {
      decisions.push_back(Decision::of(Candidate::solved(kPass, position.margin(position.to_move()))));
    } else {
      decisions.push_back(position.can_place() ? choose(turn) : pass(turn));
    }
    complete(decisions.back(), turn);
  }
  return decisions;
}

// A pass is worth the opposite of the reply.
Decision SerialPlayer::pass(const Turn& turn) {
  if (turn.game->position().players() > 2) return {};  // the next seat's value says little of this one's
  LiveGame passed = *turn.game;
  passed.play(kPass);
  const Decision reply =
      choose({&passed, turn.slot, turn.seed, std::nullopt, turn.time_limit(0), std::min(turn.lines, 1)});
  Candidate choice = reply.choice().negated();
  choice.move = kPass;
  if (!reply.best.empty()) choice.line = reply.best.front().line;
  choice.line.insert(choice.line.begin(), reply.move);

  Decision decision = Decision::of(choice);
  decision.depth = reply.depth;
  decision.confidence = reply.confidence;
  decision.nodes = reply.nodes;
  if (turn.lines > 0) decision.best = {choice};
  return decision;
}

void complete(Decision& decision, const Turn& turn) {
  const Position& position = turn.game->position();
  for (const Move move : position.legal_squares())
    decision.policy.push_back({move, move == move_square(decision.move) ? 1.0F : 0.0F});
  if (decision.best.empty() && turn.lines > 0 && !position.is_over()) decision.best = {decision.choice()};
}

}  // namespace outflank::engine
