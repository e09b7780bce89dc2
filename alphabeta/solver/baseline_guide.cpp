#include "alphabeta/solver/baseline_guide.h"

#include "alphabeta/baseline/midgame.h"

namespace outflank::alphabeta {
namespace {

template <class Bits>
class BaselineGuide final : public Guide {
 public:
  BaselineGuide(int size, SearchThread& thread) : search_(size, table_, thread) {}

  int estimate(const Board<Bits256>& board, int depth, int alpha, int beta) override {
    return search_.value(narrowed_board<Bits>(board), depth, alpha, beta);
  }

  // It has no policy.
  void move_losses(const Board<Bits256>& /*board*/, const Bits256& legal, std::span<int> losses) override {
    std::ranges::fill(losses.first(count(legal)), 0);
  }

  [[nodiscard]] int ordering_depth(int empties) const override {
    return std::clamp((empties - 12) / 2, 0, kIsNarrow ? 6 : 2);
  }

  [[nodiscard]] int guessing_depth(int empties) const override {
    return std::clamp((empties - 6) / 2, 0, kIsNarrow ? 8 : 3);
  }

 private:
  static constexpr bool kIsNarrow = kWords<Bits> == 1;

  TranspositionTable table_{1 << 20};
  MidgameSearch<Bits> search_;
};

}  // namespace

std::unique_ptr<Guide> baseline_guide(int size, SearchThread& thread) {
  return with_layout(size, [&]<class Bits>(Bits) -> std::unique_ptr<Guide> {
    return std::make_unique<BaselineGuide<Bits>>(size, thread);
  });
}

}  // namespace outflank::alphabeta
