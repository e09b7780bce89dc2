#include "engine/players/solver_player.h"

#include <algorithm>
#include <utility>

#include "alphabeta/solver/solver.h"
#include "common/error.h"
#include "common/stopwatch.h"
#include "engine/players/baseline_player.h"

namespace outflank::engine {
namespace {

class SolverPlayer : public Player {
 public:
  SolverPlayer(std::unique_ptr<Player> midgame, const EndgameOptions& options, const PlayerContext& context)
      : midgame_(std::move(midgame)),
        options_(options),
        solver_({.threads = context.threads,
                 .interrupt = &context.interrupt,
                 .on_progress = [this](const alphabeta::SolverProgress&) {
                   if (solve_seconds_ > 0 && solving_.seconds() >= solve_seconds_)
                     throw alphabeta::SolveInterrupted();
                 }}) {}

  std::vector<Decision> decide(std::span<const Turn> turns) override {
    std::vector<Decision> decisions(turns.size());
    std::vector<Turn> unsolved;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < turns.size(); ++i) {
      Turn turn = turns[i];
      if (std::optional<Decision> solved = solve(turn)) {
        decisions[i] = std::move(*solved);
      } else {
        unsolved.push_back(std::move(turn));
        places.push_back(i);
      }
    }
    std::vector<Decision> searched = midgame_->decide(unsolved);
    for (std::size_t i = 0; i < searched.size(); ++i) decisions[places[i]] = std::move(searched[i]);
    return decisions;
  }

  void ponder(const LiveGame& game) override { midgame_->ponder(game); }
  [[nodiscard]] int slots() const override { return midgame_->slots(); }
  void new_game(int slot) override { midgame_->new_game(slot); }

 private:
  static constexpr double kSolverShare = 0.7;  // of a move's time

  // A try that fails is taken off the turn's time.
  std::optional<Decision> solve(Turn& turn) {
    const Position& position = turn.game->position();
    const double seconds = turn.time_limit(options_.seconds);
    solve_seconds_ = kSolverShare * seconds;
    solving_ = {};
    if (position.empties() > options_.empties) return std::nullopt;
    if (seconds > 0 && position.empties() > solvable_empties(seconds) + 1) return std::nullopt;
    try {
      const alphabeta::Solution solution = solver_.solve(position);
      Decision decision = Decision::of(Candidate::solved(solution.move, solution.score));
      decision.depth = position.empties();
      decision.nodes = static_cast<std::int64_t>(solution.nodes);
      complete(decision, turn);
      return decision;
    } catch (const alphabeta::SolveInterrupted&) {
      if (seconds == 0) throw Interrupted();
      turn.seconds = std::max(seconds - solving_.seconds(), seconds / 100);
      return std::nullopt;
    }
  }

  std::unique_ptr<Player> midgame_;
  EndgameOptions options_;
  Stopwatch solving_;
  double solve_seconds_ = 0;
  alphabeta::Solver solver_;
};

// The player `perfect`. Where a clock leaves no time to solve, the baseline moves for it.
class PerfectKind : public CopyableKind<PerfectKind> {
 public:
  [[nodiscard]] PlayerTraits traits() const override {
    return {.evaluates = true, .exact_empties = kAnyEmpties};
  }
  void check_plays(const Game& game) const override { check_has_solver(game); }
  bool use_for_advice() override { return true; }

  [[nodiscard]] std::unique_ptr<Player> make(const PlayerContext& context) const override {
    return with_solver(baseline_player({.depth = 8}, context.interrupt), {.empties = kAnyEmpties}, context);
  }

 private:
  static constexpr int kAnyEmpties = kMaxSize * kMaxSize;
};

}  // namespace

std::unique_ptr<Player> with_solver(std::unique_ptr<Player> midgame, const EndgameOptions& options,
                                    const PlayerContext& context) {
  return std::make_unique<SolverPlayer>(std::move(midgame), options, context);
}

void check_has_solver(const Game& game) {
  if (!game.traits().has_solver) throw InputError("it needs the solver, which does not play that game");
}

std::unique_ptr<PlayerKind> perfect_kind() { return std::make_unique<PerfectKind>(); }

}  // namespace outflank::engine
