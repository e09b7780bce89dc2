#include "alphabeta/search/deepening.h"

#include <deque>

#include "alphabeta/search/root.h"
#include "alphabeta/search/served_rules.h"
#include "common/thread_pool.h"

namespace outflank::alphabeta {
namespace {

constexpr int kParallelDepth = 6;  // waking the other threads takes longer than a shallower iteration

template <class Rules>
class DeepeningFor final : public Deepening {
 public:
  DeepeningFor(const Rules& rules, SearchContext& context, const SearchOptions& options)
      : rules_(rules), shared_(context.shared), pool_(options.threads) {
    for (int thread = 0; thread < options.threads; ++thread) {
      threads_.emplace_back(rules, NetworkEvaluation<Rules>(context.network, context.calibration),
                            options.selective ? &context.pruning : nullptr, shared_, thread == 0);
    }
  }

  void begin(const Position& position) override {
    root_ = rules_.state(position);
    moves_ = root_moves(threads_[0], root_);
    for (Pvs<Rules>& pvs : threads_) pvs.solver().grow_older();
  }

  bool iterate(int depth, int lines) override {
    shared_.parallel = pool_.size() > 1 && depth >= kParallelDepth;
    bool finished = true;
    for (int line = 0; finished && line < lines; ++line)
      finished = find_best(std::span(moves_).subspan(line), depth);
    shared_.parallel = false;
    shared_.stop = false;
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

  void clear() override {
    for (Pvs<Rules>& pvs : threads_) pvs.solver().clear();
  }

 private:
  // All threads search the same tree, and the first to finish stops the others.
  bool find_best(std::span<RootMove> moves, int depth) {
    std::vector rankings(shared_.parallel ? pool_.size() : 1, std::vector(moves.begin(), moves.end()));
    std::optional<int> finisher;
    const auto search = [&](int task, int thread) {
      RootSearch<Rules>(threads_[thread], root_, depth).find_best(rankings[task]);
      threads_[thread].report_nodes();
      if (!shared_.stop.exchange(true)) finisher = task;
    };
    shared_.stop = false;
    if (shared_.parallel) {
      pool_.run(pool_.size(), search);
    } else {
      search(0, 0);
    }
    std::ranges::copy(rankings[finisher.value_or(0)], moves.begin());
    return finisher.has_value();
  }

  [[nodiscard]] std::vector<Move> continuation(int first_bit, int plies) const {
    std::vector<Move> moves;
    Seat mover = root_.to_move;
    for (auto state = rules_.play(root_, first_bit); plies > 0 && !state.is_over(); --plies) {
      const std::optional<TableEntry> known = shared_.table.find(threads_[0].key(state));
      if (!known || !contains(state.legal, known->bit)) break;
      if (std::exchange(mover, state.to_move) == state.to_move) moves.push_back(kPass);
      moves.push_back(square_of(known->bit, rules_.size()));
      state = rules_.play(state, known->bit);
    }
    return moves;
  }

  Rules rules_;
  SharedSearch& shared_;
  ThreadPool pool_;
  std::deque<Pvs<Rules>> threads_;
  typename Rules::State root_;
  std::vector<RootMove> moves_;  // best first
};

}  // namespace

std::unique_ptr<Deepening> Deepening::create(SearchContext& context, const SearchOptions& options) {
  return with_served_rules<std::unique_ptr<Deepening>>(context.game, [&]<class Rules>(const Rules& rules) {
    return std::make_unique<DeepeningFor<Rules>>(rules, context, options);
  });
}

}  // namespace outflank::alphabeta
