#include "alphabeta/solver/solver.h"

#include "capi/boundary.h"

using namespace outflank;
using namespace outflank::capi;

struct outflank_solver {
  outflank_solver(int threads, int memory_mb)
      : solver({.threads = thread_count(threads),
                .table_megabytes = in_range("memory_mb", memory_mb, 1, 65'536),
                .interrupt = &interrupt}) {}

  Interrupt interrupt;
  alphabeta::Solver solver;
};

outflank_status outflank_solver_new(int threads, int memory_mb, outflank_solver** solver) {
  return guarded([&] {
    required(solver, "solver");
    *solver = new outflank_solver(threads, memory_mb);
  });
}

void outflank_solver_free(outflank_solver* solver) { delete solver; }

outflank_status outflank_solver_solve(outflank_solver* solver, const outflank_position* position,
                                      outflank_solution* solution) {
  return stoppable(solver, [&] {
    required(solution, "solution");
    const auto [score, move, nodes] =
        required(solver, "solver")->solver.solve(required(position, "position")->game.position());
    *solution = {.move = move, .score = score, .nodes = static_cast<int64_t>(nodes)};
  });
}

void outflank_solver_stop(outflank_solver* solver) {
  if (solver != nullptr) solver->interrupt.raise(SIGINT);
}

void outflank_solver_cancel_stop(outflank_solver* solver) {
  if (solver != nullptr) solver->interrupt.lower();
}
