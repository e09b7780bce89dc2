#pragma once

#include <memory>

#include "alphabeta/guide.h"
#include "alphabeta/search/pvs.h"

namespace outflank::alphabeta {

// Orders the solver's moves by a network: by its policy, and further from the end by a search of each.
template <class Rules>
class PvsGuide final : public Guide {
 public:
  explicit PvsGuide(std::shared_ptr<Pvs<Rules>> pvs)
      : pvs_(std::move(pvs)), area_(board_area<Bits>(pvs_->rules().size())) {}

  int estimate(const Board<Bits256>& wide, int depth, int alpha, int beta) override {
    const Board<Bits> board = narrowed_board<Bits>(wide);
    if (const Bits legal = legal_moves(board, area_))
      return deepen(state_of(board, legal), depth, alpha, beta);
    const Board<Bits> passed = after_pass(board);
    return -deepen(state_of(passed, legal_moves(passed, area_)), depth, -beta, -alpha);
  }

  void move_losses(const Board<Bits256>& wide, const Bits256& moves, std::span<int> losses) override {
    const Board<Bits> board = narrowed_board<Bits>(wide);
    const State state = state_of(board, legal_moves(board, area_) | narrowed<Bits>(moves));
    int* loss = losses.data();
    pvs_->for_each_loss(state, narrowed<Bits>(moves), [&](int /*bit*/, int lost) { *loss++ = lost; });
  }

  [[nodiscard]] int ordering_depth(int empties) const override {
    constexpr int kSearchedEmpties = 16;
    return empties < kSearchedEmpties ? -1 : std::min((empties - kSearchedEmpties) * 4 / 5, kDeepest);
  }

  [[nodiscard]] int guessing_depth(int empties) const override {
    return std::clamp(empties - 10, 0, kDeepest);
  }

 private:
  using Bits = typename Rules::Bits;
  using State = typename Rules::State;

  static constexpr int kDeepest = kWords<Bits> == 1 ? 16 : 8;

  // Reversi's supplies are left endless, which is near enough for ordering moves.
  static State state_of(const Board<Bits>& board, const Bits& legal) {
    State state{.legal = legal};
    state.board.mover = board.mover;
    state.board.opponent = board.opponent;
    return state;
  }

  int deepen(const State& state, int depth, int alpha, int beta) {
    for (int shallower = depth % 2 + 2; shallower < depth; shallower += 2)
      pvs_->value(state, shallower, alpha, beta);
    return pvs_->value(state, depth, alpha, beta);
  }

  std::shared_ptr<Pvs<Rules>> pvs_;
  Bits area_;
};

}  // namespace outflank::alphabeta
