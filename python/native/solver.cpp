#include "alphabeta/solver/solver.h"

#include "python/native/bindings.h"
#include "python/native/job_runner.h"

namespace outflank::python {
namespace {

class BoundSolver {
 public:
  BoundSolver(int threads, int memory_mb)
      : solver_({.threads = thread_count(threads),
                 .table_megabytes = in_range("memory_mb", memory_mb, 1, 65'536),
                 .interrupt = &runner_.interrupt()}) {}

  // The score, the move and the nodes.
  std::tuple<int, std::string, std::uint64_t> solve(const Position& position) {
    alphabeta::Solution solution;
    runner_.run([&] { solution = solver_.solve(position); });
    return {solution.score, move_name(solution.move, position.size()), solution.nodes};
  }

 private:
  JobRunner runner_;
  alphabeta::Solver solver_;
};

}  // namespace

void bind_solver(nb::module_& module) {
  nb::class_<BoundSolver>(module, "Solver")
      .def(nb::init<int, int>(), "threads"_a, "memory_mb"_a)
      .def("solve", &BoundSolver::solve, "position"_a);
}

}  // namespace outflank::python
