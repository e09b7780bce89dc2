#include "alphabeta/baseline/baseline.h"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <vector>

#include "alphabeta/baseline/midgame.h"
#include "alphabeta/baseline/paranoid.h"
#include "alphabeta/baseline/root.h"
#include "alphabeta/solver/proof.h"
#include "alphabeta/solver/solver.h"
#include "common/stopwatch.h"

namespace outflank::alphabeta {
namespace {

// The tables change the speed, never the play.
std::size_t table_bytes(const BaselineOptions& options) {
  return (options.depth > 0 && options.depth <= 8 ? 1 : 16) << 20;
}

}  // namespace

class Baseline::Engine {
 public:
  explicit Engine(const BaselineOptions& options)
      : options_(options), table_(table_bytes(options)), solver_(team_, table_bytes(options), {}) {}

  BaselineChoice choose(const Position& position) {
    clock_ = {};
    team_.set_limits([this] { return time_is_up(); });
    const std::int64_t earlier_nodes = team_.nodes();
    BaselineChoice choice = search(position);
    choice.nodes = team_.nodes() - earlier_nodes;
    return choice;
  }

  void set_seconds(double seconds) { options_.seconds = seconds; }

 private:
  BaselineChoice search(const Position& position) {
    BaselineChoice choice;
    if (position.traits().has_many_seats) {
      team_.run(false,
                [&](SearchThread& thread) { choice = paranoid_choice(position, options_.depth, thread); });
      return choice;
    }
    const int exact_depth = (position.empties() + 1) / 2;
    const bool solvable = options_.depth == 0 || options_.depth >= exact_depth;
    const int last_depth = !solvable ? options_.depth : options_.seconds > 0 ? exact_depth - 1 : 1;
    std::vector<Move> moves;
    team_.run(false, [&](SearchThread& thread) {
      moves = with_board(position, [&]<class AnyBoard>(const AnyBoard& /*board*/) {
        return deepen<AnyBoard>(position, last_depth, thread, choice);
      });
    });
    if (solvable) play_exactly(position, moves, choice);
    return choice;
  }

  // Deepens one move at a time, and returns the moves as it leaves them. They start in the order of their
  // values with no search, and each search's choice goes to the front.
  template <class AnyBoard>
  std::vector<Move> deepen(const Position& position, int last_depth, SearchThread& thread,
                           BaselineChoice& choice) {
    using Bits = decltype(AnyBoard::mover);
    table_.new_generation();
    MidgameSearch<Bits, AnyBoard> search(position.size(), table_, thread);
    const auto after = [&](Move move) { return position.after(move).template board<Bits, AnyBoard>(); };

    std::vector<std::pair<int, Move>> ranked;
    for (const Move move : position.legal_moves()) ranked.emplace_back(search.value(after(move), 0), move);
    std::ranges::sort(ranked);
    std::vector<std::pair<Move, AnyBoard>> children;
    children.reserve(ranked.size());
    for (const auto& [value, move] : ranked) children.emplace_back(move, after(move));
    BaselineRoot root(search, std::move(children));

    const int squares = position.size() * position.size();
    choice = {.move = ranked[0].second, .score = in_discs(-ranked[0].first, squares), .depth = 1};
    for (int depth = 2; depth <= last_depth; ++depth) {
      const std::optional<int> value = root.search({{.depth = depth}});
      if (!value) break;
      choice = {.move = root.moves()[0].first, .score = in_discs(*value, squares), .depth = depth};
    }
    std::vector<Move> moves(ranked.size());
    std::ranges::transform(root.moves(), moves.begin(), &std::pair<Move, AnyBoard>::first);
    return moves;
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
      const auto keeps_score = [&](Move move) { return !solver_.reaches(position.after(move), 1 - score); };
      const Move move = *std::find_if(moves.begin(), moves.end() - 1, keeps_score);
      choice = {
          .move = move, .score = static_cast<double>(score), .exact = true, .depth = position.empties()};
    } catch (const SolveInterrupted&) {
      return;  // the search's choice stands
    }
  }

  BaselineOptions options_;
  Stopwatch clock_;
  Team team_;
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
