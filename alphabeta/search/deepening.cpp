#include "alphabeta/search/deepening.h"

#include "alphabeta/search/pvs_guide.h"
#include "alphabeta/search/root.h"
#include "alphabeta/search/served_rules.h"
#include "alphabeta/search/short_endings.h"

namespace outflank::alphabeta {
namespace {

constexpr int kParallelDepth = 6;  // waking the other threads takes longer than a shallower iteration

template <class Rules>
class DeepeningFor final : public Deepening {
 public:
  DeepeningFor(const Rules& rules, SearchContext& context, Team& team, bool selective)
      : rules_(rules), context_(context), team_(team) {
    for (int number = 0; number < team.size(); ++number) {
      searches_.push_back(std::make_shared<Pvs<Rules>>(
          rules, NetworkEvaluation<Rules>(context.network, context.calibration),
          selective ? &context.pruning : nullptr, context.table, team.thread(number)));
    }
  }

  void begin(const Position& position) override {
    root_ = rules_.state(position);
    moves_ = root_moves(*searches_[0], root_);
  }

  void prove_short_endings() override {
    team_.run(false, [&](SearchThread& thread) {
      for (RootMove& move : moves_) move.proven = proven_range(rules_, thread, root_, move.bit);
    });
    // Of equal values the first is played, and a proof is worth more than a selective search's word.
    const int most = kDisc * rules_.size() * rules_.size();
    std::ranges::stable_partition(moves_,
                                  [](const RootMove& move) { return move.proven.upper == kInfinity; });
    std::ranges::stable_partition(moves_, [&](const RootMove& move) { return move.proven.lower == most; });
    for (RootMove& move : moves_) move.value = move.proven.clamp(move.value);
  }

  bool iterate(int depth, int lines) override {
    bool finished = true;
    for (int line = 0; finished && line < lines; ++line)
      finished = find_best(std::span(moves_).subspan(line), depth);
    // A selective search can think more of a move the second time that it looks.
    std::ranges::stable_sort(std::span(moves_).first(lines), std::ranges::greater(), &RootMove::value);
    return finished;
  }

  [[nodiscard]] std::vector<Line> lines(int count, int plies) const override {
    std::vector<Line> best;
    for (const RootMove& move : std::span(moves_).first(count)) {
      best.push_back({square_of(move.bit, rules_.size()), static_cast<float>(move.value) / kDisc,
                      continuation(move.bit, plies - 1)});
    }
    return best;
  }

  [[nodiscard]] GuideFactory guides() override {
    return [this](SearchThread& thread) {
      return std::make_unique<PvsGuide<Rules>>(searches_[thread.number()]);
    };
  }

 private:
  // Each thread ranks a copy of the moves.
  bool find_best(std::span<RootMove> moves, int depth) {
    const int window = static_cast<int>(kDisc * context_.pruning.tuning().aspiration_discs);
    std::vector rankings(team_.size(), std::vector(moves.begin(), moves.end()));
    const std::optional<int> finisher = team_.run(depth >= kParallelDepth, [&](SearchThread& thread) {
      RootSearch<Rules>(*searches_[thread.number()], root_, rankings[thread.number()])
          .find_best(depth, window);
    });
    std::ranges::copy(rankings[finisher.value_or(0)], moves.begin());
    return finisher.has_value();
  }

  [[nodiscard]] std::vector<Move> continuation(int first_bit, int plies) const {
    std::vector<Move> moves;
    Seat mover = root_.to_move;
    for (auto state = rules_.play(root_, first_bit); plies > 0 && !state.is_over(); --plies) {
      const std::optional<TableEntry> known = context_.table.find(searches_[0]->key(state));
      if (!known || known->bit == kNoBit || !contains(state.legal, known->bit)) break;
      if (std::exchange(mover, state.to_move) == state.to_move) moves.push_back(kPass);
      moves.push_back(square_of(known->bit, rules_.size()));
      state = rules_.play(state, known->bit);
    }
    return moves;
  }

  Rules rules_;
  SearchContext& context_;
  Team& team_;
  std::vector<std::shared_ptr<Pvs<Rules>>> searches_;  // for each thread
  typename Rules::State root_;
  std::vector<RootMove> moves_;  // best first
};

}  // namespace

std::unique_ptr<Deepening> Deepening::create(SearchContext& context, Team& team, bool selective) {
  return with_served_rules<std::unique_ptr<Deepening>>(context.game, [&]<class Rules>(const Rules& rules) {
    return std::make_unique<DeepeningFor<Rules>>(rules, context, team, selective);
  });
}

}  // namespace outflank::alphabeta
