#include "alphabeta/search/searcher.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>

#include "alphabeta/search/deepening.h"
#include "alphabeta/search/exact_lines.h"
#include "alphabeta/search/short_endings.h"
#include "common/stopwatch.h"

namespace outflank::alphabeta {
namespace {

constexpr std::size_t kLeastTableBytes = 1 << 16;
constexpr int kReservedNodes = SearchPolicy::kNodesOfLeaf + 1;

// The nodes that the exact solver has within the limits, as a multiple of what it usually takes.
double solver_budget(int empties, const SearchLimits& limits, int threads) {
  constexpr double kNodesPerSecond = 2e7;
  double nodes = limits.seconds > 0 ? limits.seconds * kNodesPerSecond * threads : HUGE_VAL;
  if (limits.nodes > 0) nodes = std::min(nodes, static_cast<double>(limits.nodes));
  return nodes / (2500 * std::pow(2.3, empties - 12));
}

// The iteration at which the exact solver takes over. The longer it will take, the more the selective
// iterations before it are worth: they give a good move if it fails, and order its moves if not.
int exact_depth(int empties, double budget) {
  const int usual = std::max(2, std::min(2 * empties - 20, empties + 8));
  if (budget < 1) return empties + 16;
  return budget < 8 ? std::max(usual, empties) : usual;
}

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
        team_(options.threads),
        context_(model, options.tuning, table_bytes_),
        deepening_(Deepening::create(context_, team_, options.selective)) {}

  SearchResult search(const Position& position, const SearchLimits& limits, const Listener& on_iteration) {
    begin(position, limits);
    const int empties = position.empties();
    const int moves = static_cast<int>(position.legal_squares().size());
    const int lines = std::clamp(limits.lines, 1, moves);
    const int deepest = limits.depth > 0 ? std::min(limits.depth, kMaxDepth) : kMaxDepth;

    const int solver_depth = exact_depth(empties, solver_budget(empties, limits, options_.threads));

    SearchResult result;
    for (int depth = 1; depth <= deepest && !result.exact && (depth == 1 || !must_stop());
         depth = next_depth(depth, std::min(deepest, solver_depth))) {
      if (options_.selective && depth == std::min(kShortEndingPlies, solver_depth - 1))
        deepening_->prove_short_endings();
      if (options_.selective && depth >= solver_depth) {
        std::optional<std::vector<Line>> solved = solve(position, deepening_->lines(moves, 1), lines);
        if (!solved) break;
        result = {std::move(*solved), empties, true, 100};
      } else if (deepening_->iterate(depth, lines)) {
        result = {deepening_->lines(lines, depth), std::min(depth, empties),
                  !options_.selective && depth >= empties};
        if (result.exact) result.confidence = 100;
        if (options_.selective && depth >= Pruning::depth_to_end(empties))
          result.confidence = context_.pruning.confidence(empties, depth);
      } else {
        if (lines == 1 || depth == 1) result.lines = deepening_->lines(lines, depth);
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
    for (int number = 0; number < team_.size(); ++number) team_.thread(number).endgame_table.clear();
  }

 private:
  void begin(const Position& position, const SearchLimits& limits) {
    stopwatch_ = {};
    limits_ = limits;
    if (const std::size_t bytes = useful_table_bytes(limits, options_); bytes > table_bytes_)
      resize_tables(bytes);
    context_.table.new_generation();
    earlier_nodes_ = team_.nodes();
    // The first iteration always finishes.
    const std::int64_t least_nodes = std::ssize(position.legal_squares()) + kReservedNodes;
    team_.set_limits([this] { return must_stop(); },
                     limits.nodes > 0 ? std::max(limits.nodes, least_nodes) : 0);
    deepening_->begin(position);
  }

  // A selective search grows so slowly with its depth that steps of one ply would mostly repeat each other.
  // No step passes over `last`, or the search for short endings.
  [[nodiscard]] int next_depth(int depth, int last) const {
    if (!options_.selective || depth < kShortEndingPlies || depth >= last) return depth + 1;
    return std::min(depth + 1 + static_cast<int>(options_.tuning.depth_growth * depth), last);
  }

  void resize_tables(std::size_t bytes) {
    context_.table = TranspositionTable(bytes);
    table_bytes_ = bytes;
    solver_.reset();
  }

  std::optional<std::vector<Line>> solve(const Position& position, const std::vector<Line>& likely,
                                         int lines) {
    if (!solver_) solver_.emplace(team_, table_bytes_, deepening_->guides());
    try {
      return exact_lines(*solver_, position, likely, lines);
    } catch (const SolveInterrupted&) {
      return std::nullopt;
    }
  }

  [[nodiscard]] std::int64_t nodes() const { return team_.nodes() - earlier_nodes_; }

  [[nodiscard]] bool must_stop() const {
    constexpr double kSecondsToStop = 0.0003;
    if (options_.on_poll) options_.on_poll();
    return interrupt_.raised() ||
           (limits_.seconds > 0 && stopwatch_.seconds() >= limits_.seconds - kSecondsToStop);
  }

  SearchOptions options_;
  const Interrupt& interrupt_;
  std::size_t table_bytes_ = kLeastTableBytes;
  Team team_;
  SearchContext context_;
  std::unique_ptr<Deepening> deepening_;
  std::optional<Solver> solver_;  // made when first needed

  // Of the search under way.
  SearchLimits limits_;
  Stopwatch stopwatch_;
  std::int64_t earlier_nodes_ = 0;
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
