#include "alphabeta/baseline/baseline.h"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <vector>

#include "alphabeta/baseline/midgame.h"
#include "alphabeta/baseline/paranoid.h"
#include "alphabeta/solver/solver.h"
#include "common/stopwatch.h"

namespace outflank::alphabeta {
namespace {

// The tables change the speed, never the play.
int table_megabytes(const BaselineOptions& options) {
  return options.depth > 0 && options.depth <= 8 ? 1 : 16;
}

}  // namespace

class Baseline::Engine {
 public:
  explicit Engine(const BaselineOptions& options)
      : options_(options),
        table_(static_cast<std::size_t>(table_megabytes(options)) << 20),
        solver_({.table_megabytes = table_megabytes(options), .on_progress = [this](const SolverProgress&) {
                   if (time_is_up()) throw SolveInterrupted();
                 }}) {}

  BaselineChoice choose(const Position& position) {
    clock_ = {};
    if (position.traits().has_many_seats)
      return paranoid_choice(position, options_.depth, [this] { return time_is_up(); });
    return with_layout(position.size(), [&]<class Bits>(Bits) {
      return position.plays_as_othello() ? deepen<Bits, Board<Bits>>(position)
                                         : deepen<Bits, ReversiBoard<Bits>>(position);
    });
  }

  void set_seconds(double seconds) { options_.seconds = seconds; }

 private:
  // Deepens one move at a time. The moves start in the order of their values with no search, and each
  // search's choice goes to the front; of equal moves, the one nearest the front is chosen.
  template <class Bits, class AnyBoard>
  BaselineChoice deepen(const Position& position) {
    table_.grow_older();
    MidgameSearch<Bits, AnyBoard> search(position.size(), table_, [this] { return time_is_up(); });
    const auto after = [&](Move move) { return position.after(move).template board<Bits, AnyBoard>(); };

    std::vector<std::pair<int, Move>> ranked;
    for (const Move move : position.legal_moves()) ranked.emplace_back(search.value(after(move), 0), move);
    std::ranges::sort(ranked);
    std::vector<Move> moves(ranked.size());
    std::ranges::transform(ranked, moves.begin(), &std::pair<int, Move>::second);

    const int squares = position.size() * position.size();
    BaselineChoice choice{.move = moves[0], .score = in_discs(-ranked[0].first, squares), .depth = 1};
    const int exact_depth = (position.empties() + 1) / 2;
    const bool solvable = options_.depth == 0 || options_.depth >= exact_depth;
    const int last_depth = !solvable ? options_.depth : options_.seconds > 0 ? exact_depth - 1 : 1;
    for (int depth = 2; depth <= last_depth; ++depth) {
      auto best = moves.begin();
      int alpha = -search.value(after(*best), depth - 1);
      for (auto move = best + 1; move != moves.end(); ++move) {
        const int value = search.scout(after(*move), depth - 1, alpha, kInfinity);
        if (value > alpha) best = move;
        alpha = std::max(alpha, value);
      }
      if (search.stopped()) break;
      std::rotate(moves.begin(), best, best + 1);
      choice = {.move = moves[0], .score = in_discs(alpha, squares), .depth = depth};
    }
    choice.nodes = search.nodes();
    if (solvable && !search.stopped()) play_exactly(position, moves, choice);
    return choice;
  }

  [[nodiscard]] bool time_is_up() const {
    return (options_.interrupt != nullptr && options_.interrupt->raised()) ||
           (options_.seconds > 0 && clock_.seconds() >= options_.seconds);
  }

  // Chooses the first of `moves` that keeps the score, if time allows. The solver's own choice between equal
  // moves is not used, so that the solver stays free to change.
  void play_exactly(const Position& position, const std::vector<Move>& moves, BaselineChoice& choice) {
    try {
      const int score = solver_.score(position);
      choice.nodes += solver_.nodes();
      choice.move = *std::find_if(moves.begin(), moves.end() - 1, [&](Move move) {
        const bool worse = solver_.reaches(position.after(move), 1 - score);
        choice.nodes += solver_.nodes();
        return !worse;
      });
      choice.score = score;
      choice.exact = true;
      choice.depth = position.empties();
    } catch (const SolveInterrupted&) {
      choice.nodes += solver_.nodes();
    }
  }

  BaselineOptions options_;
  Stopwatch clock_;
  TranspositionTable table_;
  Solver solver_;
};

Baseline::Baseline(const BaselineOptions& options) {
  if (options.depth < 0 || (options.depth == 0 && !(options.seconds > 0))) {
    throw std::invalid_argument("the baseline needs a depth or a time for each move");
  }
  engine_ = std::make_unique<Engine>(options);
}

Baseline::Baseline(Baseline&&) noexcept = default;
Baseline& Baseline::operator=(Baseline&&) noexcept = default;
Baseline::~Baseline() = default;

void Baseline::set_seconds(double seconds) { engine_->set_seconds(seconds); }

BaselineChoice Baseline::choose(const Position& position) {
  if (position.is_over()) {
    return {.score = static_cast<double>(position.margin(position.to_move())), .exact = true};
  }
  if (position.must_pass()) {
    if (position.players() > 2) return {};
    BaselineChoice reply = choose(position.after(kPass));
    reply.move = kPass;
    reply.score = 0 - reply.score;  // a draw stays 0, not -0
    return reply;
  }
  return engine_->choose(position);
}

}  // namespace outflank::alphabeta
