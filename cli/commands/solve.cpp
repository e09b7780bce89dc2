#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>

#include "alphabeta/solver/solver.h"
#include "cli/flags/guide_flag.h"
#include "cli/flags/shared_flags.h"
#include "cli/flags/solved_archive.h"
#include "cli/program.h"
#include "cli/terminal/solve_report.h"
#include "common/error.h"
#include "common/progress.h"
#include "common/stopwatch.h"
#include "common/system.h"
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
    model_.declare(arguments);
    arguments.flag("--all-moves", all_moves_, "Score every legal move");
    arguments.flag("--wld", wld_, "Find only win, draw or loss, which is quicker; scores are +1, 0 and -1");
    arguments.optional("--output", output_, "Add the positions and their scores to this .obf file");
    arguments.flag("--json", json_, "Print one JSON object for each position");
  }

  int run() override {
    const std::optional<Game> models_game = model_.load();
    const Game game = game_.given().value_or(models_game.value_or(Game{}));
    alphabeta::check_solvable(Position(game));
    if (!output_.empty()) open_archive(game);
    std::error_code missing;
    is_file_ = file_ != "-" && std::filesystem::is_regular_file(file_, missing);
    if (is_file_) check_file(game);
    interrupt_ = &Interrupt::from_signals();
    try {
      if (file_.empty()) {
        solve({.start = Position(game)}, "");
      } else {
        solve_file(game);
      }
    } catch (const alphabeta::SolveInterrupted&) {
      keep_output();
      progress_.clear();
      fmt::print(stderr, "Stopped in position {}{}.\n", number_,
                 wld_ ? "" : fmt::format(": its score is from {:+} to {:+}", reached_.lower, reached_.upper));
    } catch (const std::exception&) {
      keep_output();  // hours of solving outlast a bad line in a pipe, or a closed one
      throw;
    }
    keep_output();
    return interrupt_->exit_status();
  }

 private:
  void open_archive(const Game& game) {
    if (wld_)
      throw InputError("OBF holds exact scores, which --wld does not find; use --json, or leave out --wld");
    archive_.emplace(output_, file_, game);
    survive_closed_pipes();
  }

  void keep_output() {
    if (archive_) archive_->save();
  }

  void check_position(const Position& position) const {
    alphabeta::check_solvable(position);
    if (!output_.empty()) records::check_format_holds(records::RecordFormat::kObf, position.game());
    model_.check(position.game());
  }

  // A mistake at the end of a file should not wait for hours of solving. A pipe can be read only once.
  void check_file(const Game& game) const {
    for (records::RecordReader reader(file_, game);
         const std::optional<records::Record> record = reader.next();)
      check_position(record->start);
  }

  void solve_file(const Game& game) {
    records::RecordReader reader(file_, game);
    reader.stop_on(*interrupt_);
    while (const std::optional<records::Record> record = reader.next()) {
      solve(*record, reader.where());
      if (!is_file_) keep_output();  // the next may be long in coming
    }
    if (number_ == 0 && !interrupt_->raised())
      throw InputError(fmt::format("{} holds no positions", reader.name()));
  }

  void solve(const records::Record& record, const std::string& where) {
    const Position position = record.end();
    SolvedPosition solved{.number = ++number_, .position = position, .wld = wld_};
    size_ = position.size();
    check_position(position);
    prepare_solver(position.empties(), model_.serves(position.game()));
    const Stopwatch stopwatch;
    const std::uint64_t earlier_nodes = solver_->total_nodes();
    scoring_.reset();
    solved.solution = wld_ ? solver_->solve_wld(position) : solver_->solve(position);
    reached_.lower = reached_.upper = solved.solution.score;
    const std::vector<records::ScoredMove> scores = score_moves(position, solved.solution);
    if (all_moves_) solved.moves = scores;
    solved.solution.nodes = solver_->total_nodes() - earlier_nodes;
    solved.seconds = stopwatch.seconds();

    if (archive_) archive_->add({.start = position, .scores = scores});
    progress_.clear();
    (json_ ? print_solved_json : print_solved_row)(solved);
    if (record.moves.empty() && !record.scores.empty())
      compare_with_file(record, solved.solution.score, where);
  }

  // The best move, and with --all-moves the others in falling order. A finished game has none.
  std::vector<records::ScoredMove> score_moves(const Position& position, const alphabeta::Solution& best) {
    if (position.is_over()) return {};
    std::vector<records::ScoredMove> scores = {{best.move, best.score}};
    if (!all_moves_) return scores;
    for (const Move move : position.legal_moves()) {
      if (move != best.move)
        scores.push_back({move, wld_ && best.score < 0 ? -1 : score_move(position, move)});
    }
    std::ranges::stable_sort(scores, std::greater(), &records::ScoredMove::score);
    return scores;
  }

  int score_move(const Position& position, Move move) {
    scoring_ = move;
    const Position next = position.after(move);
    return -(wld_ ? solver_->solve_wld(next).score : solver_->score(next));
  }

  void prepare_solver(int empties, bool guided) {
    const int wanted = table_megabytes_ > 0 ? table_megabytes_ : table_megabytes_for(empties);
    if (wanted <= held_megabytes_ && guided == guided_) return;
    held_megabytes_ = wanted;
    guided_ = guided;
    solver_.emplace(alphabeta::SolverOptions{.threads = threads_.count(),
                                             .table_megabytes = wanted,
                                             .interrupt = interrupt_,
                                             .on_progress =
                                                 [this](const alphabeta::SolverProgress& progress) {
                                                   if (archive_) archive_->save_if_due();
                                                   show(progress);
                                                 },
                                             .guides = guided ? model_.guides() : nullptr});
  }

  void show(const alphabeta::SolverProgress& progress) {
    std::string work;
    if (scoring_) {
      work = "scoring " + move_name(*scoring_, size_);
    } else if (wld_) {
      work = fmt::format("trying {} for a {}", move_name(progress.move, size_),
                         progress.target > 0 ? "win" : "draw");
    } else {
      reached_ = progress;
      work = fmt::format("score {:+} to {:+}, trying {} for {:+}", progress.lower, progress.upper,
                         move_name(progress.move, size_), progress.target);
    }
    progress_.update(-1, fmt::format("position {}: {}, {:.1f}M nodes", number_, work,
                                     static_cast<double>(progress.nodes) / 1e6));
  }

  // A file need not list every move, so its best is wrong only if that move really scores something else.
  void compare_with_file(const records::Record& record, int score, const std::string& where) {
    const records::ScoredMove claim = std::ranges::max(record.scores, {}, &records::ScoredMove::score);
    const int claimed = wld_ ? std::clamp(claim.score, -1, 1) : claim.score;
    if (claimed == score) return;
    if (record.start.is_legal(claim.move)) score = score_move(record.start, claim.move);
    if (claimed == score) return;
    progress_.clear();
    fmt::print(stderr, "{}: the file gives {:+} for {}, but it {}\n", where, claim.score,
               move_name(claim.move, size_),
               wld_ ? fmt::format("is a {}", result_name(score)) : fmt::format("scores {:+}", score));
  }

  std::string file_;
  GameFlags game_;
  ThreadsFlag threads_;
  GuideFlag model_;
  int table_megabytes_ = 0;
  bool all_moves_ = false;
  bool wld_ = false;
  std::string output_;
  bool json_ = false;

  bool is_file_ = false;  // and not a pipe
  const Interrupt* interrupt_ = nullptr;
  std::optional<alphabeta::Solver> solver_;
  int held_megabytes_ = 0;
  bool guided_ = false;
  std::optional<SolvedArchive> archive_;
  Progress progress_;
  alphabeta::SolverProgress reached_;
  std::optional<Move> scoring_;  // a move whose own score is sought, once the position's is known
  std::int64_t number_ = 0;
  int size_ = 0;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<Solve>(); }

}  // namespace outflank::cli
