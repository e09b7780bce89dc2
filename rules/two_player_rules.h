#pragma once

#include <optional>

#include "rules/fast_move.h"
#include "rules/planes.h"
#include "rules/position.h"

namespace outflank::inline rules {

// What the games for two players share of the concept Rules (rules/rules.h). AnyBoard is Board or a relative
// with its own legal_moves(), after_move() and after_pass().
template <class Layout, class AnyBoard = Board<Layout>>
class TwoPlayerRules {
 public:
  using Bits = Layout;
  using Input = Planes<Bits>;
  static constexpr int kMostSeats = 2;
  static constexpr int kChoices = 0;

  struct State {
    AnyBoard board;
    Bits legal{};
    Seat to_move = kBlack;

    friend bool operator==(const State&, const State&) = default;
    [[nodiscard]] bool is_over() const { return !legal; }
    [[nodiscard]] bool is_mid_move() const { return false; }
    [[nodiscard]] Bits discs(Seat seat) const { return seat == to_move ? board.mover : board.opponent; }
  };

  explicit TwoPlayerRules(const Game& game) : area_(board_area<Bits>(game.size)), start_(game) {}

  [[nodiscard]] int size() const { return start_.size(); }
  static constexpr int players() { return 2; }
  static constexpr int actions_per_round() { return 2; }

  [[nodiscard]] State start() const { return state(start_); }

  [[nodiscard]] State state(const Position& position) const {
    return with_turn_settled(position.board<Bits, AnyBoard>(), position.to_move());
  }

  [[nodiscard]] Position position(const State& state) const {
    return start_.with_board(state.board, state.to_move);
  }

  static Input input(const State& state) { return {state.board, state.legal}; }

  [[nodiscard]] State play(const State& state, int action) const {
    if constexpr (std::is_same_v<AnyBoard, Board<Bits64>>) {
      const auto [board, legal] = planes_after_move(state.board, action, area_);
      if (legal) return {board, legal, other(state.to_move)};
    }
    return with_turn_settled(after_move(state.board, action), other(state.to_move));
  }

  // Here every action is a whole move.
  [[nodiscard]] std::optional<Move> completed_move(const State& /*state*/, int action) const {
    return square_of(action, size());
  }

  [[nodiscard]] Score score(const State& state, Seat seat) const {
    const int margin = final_margin(state.board, size() * size());
    return {seat == state.to_move ? margin : -margin};
  }

 private:
  [[nodiscard]] State with_turn_settled(const AnyBoard& board, Seat seat) const {
    if (const Bits legal = legal_moves(board, area_)) return {board, legal, seat};
    return {after_pass(board), legal_moves(after_pass(board), area_), other(seat)};
  }

  Bits area_;
  Position start_;
};

}  // namespace outflank::inline rules
