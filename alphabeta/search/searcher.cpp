#include "alphabeta/search/searcher.h"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <optional>
#include <stdexcept>

#include "alphabeta/search/deepening.h"
#include "alphabeta/search/exact_lines.h"
#include "alphabeta/search/network_guide.h"
#include "common/stopwatch.h"

namespace outflank::alphabeta {
namespace {

constexpr std::size_t kLeastTableBytes = 1 << 16;

// The iteration at which the exact solver takes over. The longer it will take, the more the selective
// iterations before it are worth: they give a good move if time runs out, and order the solver's moves if
// not.
int exact_depth(int empties) { return std::max(2, std::min(2 * empties - 20, empties + 8)); }

// A table that is larger than a search can fill only misses the processor's cache.
std::size_t useful_table_bytes(const SearchLimits& limits, const SearchOptions& options) {
  constexpr double kBytesPerNode = 24;
  constexpr double kNodesPerSecond = 4e6;
  double nodes = HUGE_VAL;
  if (limits.depth > 0) nodes = std::ldexp(64, options.selective ? limits.depth : 2 * limits.depth);
  if (limits.nodes > 0) nodes = std::min(nodes, static_cast<double>(limits.nodes));
  if (limits.seconds > 0) nodes = std::min(nodes, limits.seconds * kNodesPerSecond * options.threads);
  const double most = std::ldexp(options.memory_mb, 20) / 2;  // the solver's table is as large
  return std::bit_floor(
      std::max(kLeastTableBytes, static_cast<std::size_t>(std::min(nodes * kBytesPerNode, most))));
}

}  // namespace

class Searcher::Impl {
 public:
  Impl(const model::Model& model, const SearchOptions& options, const Interrupt& interrupt)
      : options_(options),
        interrupt_(interrupt),
        context_(std::make_shared<SearchContext>(model, table_bytes_)),
        deepening_(Deepening::create(*context_, options)) {
    context_->shared.poll = [this] { poll(); };
  }

  SearchResult search(const Position& position, const SearchLimits& limits, const Listener& on_iteration) {
    begin(position, limits);
    const int empties = position.empties();
    const int moves = static_cast<int>(position.legal_squares().size());
    const int lines = std::clamp(limits.lines, 1, moves);
    const int deepest = limits.depth > 0 ? std::min(limits.depth, kMaxDepth) : kMaxDepth;

    SearchResult result;
    for (int depth = 1; depth <= deepest && !result.exact && (depth == 1 || !out_of_budget()); ++depth) {
      if (options_.selective && depth >= exact_depth(empties)) {
        std::optional<std::vector<Line>> solved = solve(position, deepening_->lines(moves, 1), lines);
        if (!solved) break;
        result = {std::move(*solved), empties, true, 100};
      } else if (deepening_->iterate(depth, lines)) {
        result = {deepening_->lines(lines, depth), std::min(depth, empties),
                  !options_.selective && depth >= empties};
        if (result.exact) result.confidence = 100;
        if (options_.selective && depth >= Pruning::depth_to_end(empties))
          result.confidence = Pruning::confidence(empties, depth);
      } else {
        if (lines == 1) result.lines = deepening_->lines(1, depth);
        break;
      }
      result.nodes = nodes();
      if (on_iteration) on_iteration(result);
    }
    result.nodes = nodes();
    return result;
  }

  void clear() {
    resize_tables(kLeastTableBytes);
    deepening_->clear();
  }

 private:
  void begin(const Position& position, const SearchLimits& limits) {
    stopwatch_ = {};
    limits_ = limits;
    if (const std::size_t bytes = useful_table_bytes(limits, options_); bytes > table_bytes_)
      resize_tables(bytes);
    context_->shared.table.grow_older();
    context_->shared.nodes = 0;
    context_->shared.stop = false;
    solver_nodes_before_ = solver_ ? solver_->total_nodes() : 0;
    solver_stop_.lower();
    deepening_->begin(position);
  }

  void resize_tables(std::size_t bytes) {
    context_->shared.table = TranspositionTable(bytes);
    table_bytes_ = bytes;
    solver_.reset();
  }

  std::optional<std::vector<Line>> solve(const Position& position, const std::vector<Line>& likely,
                                         int lines) {
    if (!solver_) {
      solver_.emplace(SolverOptions{.threads = options_.threads,
                                    .table_megabytes = std::max(1, static_cast<int>(table_bytes_ >> 20)),
                                    .interrupt = &solver_stop_,
                                    .on_progress = [this](const SolverProgress&) { poll(); },
                                    .guides = network_guides(context_)});
    }
    try {
      return exact_lines(*solver_, position, likely, lines);
    } catch (const SolveInterrupted&) {
      return std::nullopt;
    }
  }

  [[nodiscard]] std::int64_t nodes() const {
    const std::uint64_t solved = solver_ ? solver_->total_nodes() - solver_nodes_before_ : 0;
    return static_cast<std::int64_t>(context_->shared.nodes + solved);
  }

  [[nodiscard]] bool out_of_budget() const {
    constexpr double kSecondsToStop = 0.0003;
    return interrupt_.raised() || (limits_.nodes > 0 && nodes() >= limits_.nodes) ||
           (limits_.seconds > 0 && stopwatch_.seconds() >= limits_.seconds - kSecondsToStop);
  }

  void poll() {
    if (!out_of_budget()) return;
    context_->shared.stop = true;
    solver_stop_.raise(SIGINT);
  }

  SearchOptions options_;
  const Interrupt& interrupt_;
  std::size_t table_bytes_ = kLeastTableBytes;
  std::shared_ptr<SearchContext> context_;
  std::unique_ptr<Deepening> deepening_;
  Interrupt solver_stop_;
  std::optional<Solver> solver_;  // made when first needed

  // Of the search under way.
  SearchLimits limits_;
  Stopwatch stopwatch_;
  std::uint64_t solver_nodes_before_ = 0;
};

bool Searcher::serves(const model::Model& model) { return model.quantised != nullptr; }

Searcher::Searcher(const model::Model& model, const SearchOptions& options, const Interrupt& interrupt) {
  if (!serves(model)) throw std::invalid_argument("alpha-beta needs a pattern network");
  impl_ = std::make_unique<Impl>(model, options, interrupt);
}

Searcher::~Searcher() = default;

SearchResult Searcher::search(const Position& position, const SearchLimits& limits,
                              const Listener& on_iteration) {
  if (!position.can_place()) throw std::invalid_argument("there is no move to search");
  return impl_->search(position, limits, on_iteration);
}

void Searcher::clear() { impl_->clear(); }

}  // namespace outflank::alphabeta
