#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <optional>

#include "alphabeta/solver/solver.h"
#include "cli/flags/shared_flags.h"
#include "cli/program.h"
#include "common/error.h"
#include "common/progress.h"
#include "common/stopwatch.h"
#include "records/reader.h"

namespace outflank::cli {
namespace {

// The system takes a second to hand over a gigabyte, which a shallow position should not wait for.
int table_megabytes_for(int empties) {
  return empties <= 18 ? 8 : empties <= 23 ? 64 : empties <= 27 ? 256 : 1024;
}

class Solve : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional(
        "FILE", file_,
        "Positions, or games to solve from their last move; - is standard input. Without it, the start");
    game_.declare(arguments);
    threads_.declare(arguments);
    arguments.bounded("--table-mb", table_megabytes_, 0, 1 << 20,
                      "The transposition table's size; 0 suits it to the position, up to 1024");
    arguments.flag("--json", json_, "Print one JSON object for each position");
  }

  int run() override {
    const Game game = game_.game();
    alphabeta::check_solvable(Position(game));
    if (!file_.empty()) check_file(game);
    interrupt_ = &Interrupt::from_signals();
    try {
      if (file_.empty()) {
        solve({.start = Position(game)}, "");
      } else {
        solve_file(game);
      }
    } catch (const alphabeta::SolveInterrupted&) {
      progress_.clear();
      fmt::print(stderr, "Stopped in position {}: its score is from {:+} to {:+}.\n", number_, reached_.lower,
                 reached_.upper);
    }
    return interrupt_->exit_status();
  }

 private:
  // A mistake at the end of a file should not wait for hours of solving. A pipe can be read only once.
  void check_file(const Game& game) const {
    std::error_code missing;
    if (file_ == "-" || !std::filesystem::is_regular_file(file_, missing)) return;
    for (records::RecordReader reader(file_, game);
         const std::optional<records::Record> record = reader.next();)
      alphabeta::check_solvable(record->start);
  }

  void solve_file(const Game& game) {
    records::RecordReader reader(file_, game);
    reader.stop_on(*interrupt_);
    while (const std::optional<records::Record> record = reader.next()) solve(*record, reader.where());
    if (number_ == 0 && !interrupt_->raised())
      throw InputError(fmt::format("{} holds no positions", reader.name()));
  }

  void solve(const records::Record& record, const std::string& where) {
    ++number_;
    const Position position = record.end();
    size_ = position.size();
    prepare_solver(position.empties());
    const Stopwatch stopwatch;
    const alphabeta::Solution solution = solver_->solve(position);
    print(position, solution, stopwatch.seconds());
    if (record.moves.empty() && !record.scores.empty()) compare_with_file(record, solution.score, where);
  }

  void prepare_solver(int empties) {
    const int wanted = table_megabytes_ > 0 ? table_megabytes_ : table_megabytes_for(empties);
    if (wanted <= held_megabytes_) return;
    held_megabytes_ = wanted;
    solver_.emplace(alphabeta::SolverOptions{
        .threads = threads_.count(),
        .table_megabytes = wanted,
        .interrupt = interrupt_,
        .on_progress = [this](const alphabeta::SolverProgress& progress) { show(progress); }});
  }

  void show(const alphabeta::SolverProgress& progress) {
    reached_ = progress;
    progress_.update(-1, fmt::format("position {}: score {:+} to {:+}, trying {} for {:+}, {:.1f}M nodes",
                                     number_, progress.lower, progress.upper, move_name(progress.move, size_),
                                     progress.target, static_cast<double>(progress.nodes) / 1e6));
  }

  void print(const Position& position, const alphabeta::Solution& solution, double seconds) {
    progress_.clear();
    const std::string move = move_name(solution.move, position.size());
    if (json_) {
      fmt::print(
          R"({{"position":{},"empties":{},"to_move":"{}","score":{},"move":"{}","nodes":{},"seconds":{:.6f}}})"
          "\n",
          number_, position.empties(), position.to_move() == kBlack ? "black" : "white", solution.score, move,
          solution.nodes, seconds);
    } else {
      if (number_ == 1) fmt::print("position  empties  to move  score  move          nodes    seconds\n");
      fmt::print("{:8}  {:7}  {:7}  {:+5}  {:4}  {:13}  {:9.3f}\n", number_, position.empties(),
                 seat_name(position.to_move()), solution.score, move, solution.nodes, seconds);
    }
    std::fflush(stdout);
  }

  // A file need not list every move, so its best is wrong only if that move really scores something else.
  void compare_with_file(const records::Record& record, int score, const std::string& where) {
    const records::ScoredMove claim = std::ranges::max(record.scores, {}, &records::ScoredMove::score);
    if (claim.score == score) return;
    if (record.start.is_legal(claim.move)) score = -solver_->score(record.start.after(claim.move));
    if (claim.score == score) return;
    progress_.clear();
    fmt::print(stderr, "{}: the file gives {:+} for {}, but it scores {:+}\n", where, claim.score,
               move_name(claim.move, size_), score);
  }

  std::string file_;
  GameFlags game_;
  ThreadsFlag threads_;
  int table_megabytes_ = 0;
  bool json_ = false;

  const Interrupt* interrupt_ = nullptr;
  std::optional<alphabeta::Solver> solver_;
  int held_megabytes_ = 0;
  Progress progress_;
  alphabeta::SolverProgress reached_;
  std::int64_t number_ = 0;
  int size_ = 0;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<Solve>(); }

}  // namespace outflank::cli
