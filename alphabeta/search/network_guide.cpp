#include "alphabeta/search/network_guide.h"

#include "alphabeta/search/context.h"
#include "alphabeta/search/pvs.h"
#include "alphabeta/search/searcher.h"
#include "alphabeta/search/served_rules.h"

namespace outflank::alphabeta {
namespace {

template <class Rules>
class NetworkGuide final : public Guide {
 public:
  NetworkGuide(const Rules& rules, std::shared_ptr<SearchContext> context, int thread)
      : context_(std::move(context)),
        pvs_(rules, {context_->network, context_->calibration}, &context_->pruning, context_->shared,
             thread == 0) {}

  int estimate(const Board<Bits256>& wide, const Bits256& legal, int depth, int alpha, int beta) override {
    const State state = state_of(wide, legal);
    for (int shallower = depth % 2 + 2; shallower < depth; shallower += 2)
      pvs_.value(state, shallower, alpha, beta);
    return pvs_.value(state, depth, alpha, beta);
  }

  void move_losses(const Board<Bits256>& wide, const Bits256& legal, std::span<int> losses) override {
    const State state = state_of(wide, legal);
    pvs_.evaluation().margin(state);
    pvs_.evaluation().move_losses(state, losses);
  }

 private:
  using Bits = typename Rules::Bits;
  using State = typename Rules::State;

  // Reversi's supplies are left endless, which is near enough for ordering moves.
  static State state_of(const Board<Bits256>& wide, const Bits256& legal) {
    State state{.legal = narrowed<Bits>(legal)};
    state.board.mover = narrowed<Bits>(wide.mover);
    state.board.opponent = narrowed<Bits>(wide.opponent);
    return state;
  }

  std::shared_ptr<SearchContext> context_;
  Pvs<Rules> pvs_;
};

}  // namespace

GuideFactory network_guides(const model::Model& model) {
  constexpr std::size_t kTableBytes = 16 << 20;
  if (!Searcher::serves(model)) return {};
  return network_guides(std::make_shared<SearchContext>(model, kTableBytes));
}

GuideFactory network_guides(const std::shared_ptr<SearchContext>& context) {
  return [context](int thread) {
    return with_served_rules<std::unique_ptr<Guide>>(context->game, [&]<class Rules>(const Rules& rules) {
      return std::make_unique<NetworkGuide<Rules>>(rules, context, thread);
    });
  };
}

}  // namespace outflank::alphabeta
