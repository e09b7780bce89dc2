#pragma once

#include <optional>
#include <utility>

#include "rules/lines.h"
#include "rules/planes.h"
#include "rules/position.h"

namespace outflank::inline rules {

// The first cube is in the centre, and the others on the squares of game.opening, for each seat in turn.
StartingDiscs royal_start(const Game& game);
void resolve_royal(Game& game);
std::string default_royal_opening(int size, int players);

inline constexpr GameTraits kRoyal = {.name = "royal",
                                      .start = royal_start,
                                      .resolve = resolve_royal,
                                      .default_opening = default_royal_opening,
                                      .has_line_choice = true,
                                      .has_many_seats = true};

// Royal Reversi, for two to six players. A move is a few actions by one seat: a square, and then for each
// line that it encloses, whether to turn it. That keeps the policy at two entries more than the squares,
// where whole moves would need 255 for each.
template <class Layout>
class Royal {
 public:
  using Bits = Layout;
  using Input = RoyalPlanes<Bits>;
  static constexpr int kMostSeats = kMaxPlayers;
  static constexpr int kChoices = 2;
  static constexpr const GameTraits& kTraits = kRoyal;

  // A move under way. The lowest of the waiting lines is the one asked about.
  struct Choice {
    std::uint8_t bit = 0;
    std::uint8_t enclosed = 0;
    std::uint8_t waiting = 0;
    std::uint8_t turned = 0;

    friend bool operator==(const Choice&, const Choice&) = default;
  };

  struct State {
    Discs<Bits> cubes;
    Bits legal{};
    Seat to_move = kBlack;
    Choice choice;

    friend bool operator==(const State&, const State&) = default;
    [[nodiscard]] bool is_over() const { return !legal; }
    [[nodiscard]] bool is_mid_move() const { return choice.waiting != 0; }
    [[nodiscard]] Bits discs(Seat seat) const { return cubes.of[seat]; }
  };

  explicit Royal(const Game& game) : area_(board_area<Bits>(game.size)), start_(game) {}

  [[nodiscard]] int size() const { return start_.size(); }
  [[nodiscard]] int players() const { return start_.players(); }
  [[nodiscard]] int actions_per_round() const { return 4 * players(); }

  // The answers are the first two bits of the row below the board, which an odd size always leaves free. So
  // they follow the squares in a policy, and fit in the same set of legal actions.
  [[nodiscard]] int turn_line() const { return size() * kStride<Bits>; }
  [[nodiscard]] int leave_line() const { return turn_line() + 1; }

  [[nodiscard]] State start() const { return state(start_); }

  [[nodiscard]] State state(const Position& position) const {
    Discs<Bits> cubes;
    for (Seat seat = 0; seat < players(); ++seat) cubes.of[seat] = position.squares_of<Bits>(seat);
    return with_turn_settled(cubes, position.to_move());
  }

  [[nodiscard]] Input input(const State& state) const {
    const Board<Bits> board = state.cubes.seen_by(state.to_move);
    const LineSet later = state.choice.waiting & (state.choice.waiting - 1);
    Input planes{{board, state.legal},
                 discs_on_lines(board, state.choice.bit, state.choice.waiting ^ later),
                 discs_on_lines(board, state.choice.bit, later)};
    for (int step = 1; step < players(); ++step)
      planes.rivals[step - 1] = state.cubes.of[(state.to_move + step) % players()];
    return planes;
  }

  [[nodiscard]] State play(const State& state, int action) const {
    const Board<Bits> board = state.cubes.seen_by(state.to_move);
    const Choice choice = advanced(state, action);
    Discs<Bits> cubes = state.cubes;
    cubes.give(state.to_move, single<Bits>(choice.bit) |
                                  discs_on_lines(board, choice.bit, choice.turned ^ state.choice.turned));
    if (choice.waiting == 0) return with_turn_settled(cubes, state.to_move + 1);
    return {cubes, single<Bits>(turn_line()) | single<Bits>(leave_line()), state.to_move, choice};
  }

  [[nodiscard]] std::optional<Move> completed_move(const State& state, int action) const {
    const Choice choice = advanced(state, action);
    if (choice.waiting != 0) return std::nullopt;
    return with_lines(square_of(choice.bit, size()), choice.turned == choice.enclosed ? 0 : choice.turned);
  }

  [[nodiscard]] Score score(const State& state, Seat seat) const {
    return state.cubes.score(seat, players(), size() * size());
  }

 private:
  [[nodiscard]] Choice advanced(const State& state, int action) const {
    Choice choice = state.choice;
    if (state.is_mid_move()) {
      const int asked = choice.waiting & -choice.waiting;
      choice.waiting ^= asked;
      if (action == turn_line()) choice.turned |= asked;
    } else {
      choice.bit = action;
      choice.enclosed = choice.waiting = enclosed_lines(state.cubes.seen_by(state.to_move), action);
    }
    // One line must be turned, so the last is no question if all the others were left.
    if (choice.turned == 0 && std::has_single_bit(choice.waiting))
      choice.turned = std::exchange(choice.waiting, 0);
    return choice;
  }

  [[nodiscard]] State with_turn_settled(const Discs<Bits>& cubes, Seat first) const {
    for (int passes = 0; passes < players(); ++passes) {
      const Seat seat = (first + passes) % players();
      if (const Bits legal = legal_moves(cubes.seen_by(seat), area_)) return {cubes, legal, seat};
    }
    return {cubes, {}, first % players()};
  }

  Bits area_;
  Position start_;
};

}  // namespace outflank::inline rules
