#pragma once

#include "rules/position.h"

namespace outflank {

// Othello as the tree search and self-play see a game. Forced passes are played at once, so a state either
// has a move or is the end, and the same seat may move twice running. Moves are bit numbers.
template <class Layout>
class Othello {
 public:
  using Bits = Layout;

  struct State {
    Board<Bits> board;
    Bits legal{};
    Seat to_move = kBlack;

    friend bool operator==(const State&, const State&) = default;
    [[nodiscard]] bool is_over() const { return !legal; }
  };

  explicit Othello(int size) : size_(size), area_(board_area<Bits>(size)) {}

  [[nodiscard]] int size() const { return size_; }

  [[nodiscard]] State state(const Position& position) const {
    return with_turn_settled(position.board<Bits>(), position.to_move());
  }

  [[nodiscard]] Position position(const State& state) const {
    return Position::from_board(state.board, state.to_move, size_);
  }

  [[nodiscard]] State play(const State& state, int bit) const {
    return with_turn_settled(after_move(state.board, bit), other(state.to_move));
  }

  // For the state's `to_move`, at the end.
  [[nodiscard]] int margin(const State& state) const { return final_margin(state.board, size_ * size_); }

 private:
  [[nodiscard]] State with_turn_settled(const Board<Bits>& board, Seat seat) const {
    if (const Bits legal = legal_moves(board, area_)) return {board, legal, seat};
    return {after_pass(board), legal_moves(after_pass(board), area_), other(seat)};
  }

  int size_;
  Bits area_;
};

}  // namespace outflank
