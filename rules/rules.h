#pragma once

#include <concepts>
#include <optional>
#include <type_traits>

#include "rules/planes.h"
#include "rules/position.h"

namespace outflank::inline rules {

// A game as MCTS and self-play see it. They are templates over such a class, so each game runs at the speed
// of its own bitboard code. Forced passes are played at once: a state either has a legal action or is the
// end, and the same seat may act twice running. An action is a bit of State::legal; a move is one action, or
// several by the same seat.
template <class R>
concept Rules = requires(const R rules, const typename R::State state, const Game game,
                         const Position position, int action, Seat seat) {
  { R::kTraits } -> std::convertible_to<GameTraits>;
  { R::kMostSeats } -> std::convertible_to<int>;
  { R::kChoices } -> std::convertible_to<int>;  // the actions that are not squares
  R(game);
  { rules.size() } -> std::same_as<int>;
  { rules.players() } -> std::same_as<int>;
  { rules.actions_per_round() } -> std::same_as<int>;  // about how many bring the turn back to a seat

  // States are copied as bytes, and compared to find the subtree to reuse.
  requires std::is_trivially_copyable_v<typename R::State> && std::equality_comparable<typename R::State>;
  { state.legal } -> std::convertible_to<typename R::Bits>;
  { state.to_move } -> std::convertible_to<Seat>;
  { state.is_over() } -> std::same_as<bool>;
  { state.is_mid_move() } -> std::same_as<bool>;
  { state.discs(seat) } -> std::same_as<typename R::Bits>;

  { rules.start() } -> std::same_as<typename R::State>;
  { rules.state(position) } -> std::same_as<typename R::State>;
  { rules.play(state, action) } -> std::same_as<typename R::State>;
  { rules.completed_move(state, action) } -> std::same_as<std::optional<Move>>;  // nothing in mid-move
  { rules.score(state, seat) } -> std::same_as<Score>;                           // of a finished game

  // The network's input.
  requires std::derived_from<typename R::Input, Planes<typename R::Bits>>;
  { rules.input(state) } -> std::same_as<typename R::Input>;
  { R::Input::names(game) } -> std::same_as<PlaneNames>;
};

}  // namespace outflank::inline rules
