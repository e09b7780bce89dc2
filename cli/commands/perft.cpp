#include "rules/perft.h"

#include <fmt/core.h>

#include <cstdio>

#include "cli/flags/shared_flags.h"
#include "cli/program.h"
#include "common/error.h"
#include "common/stopwatch.h"

namespace outflank::cli {
namespace {

// No game is longer, even with a pass before every move.
constexpr int kDeepestPerft = 2 * kMaxSize * kMaxSize;

class Perft : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("DEPTH", depth_,
                       "Plies from the start; a pass is a ply, and a finished game is one leaf");
    game_.declare(arguments);
    threads_.declare(arguments);
    arguments.flag("--json", json_, "Print one JSON object for each depth");
  }

  int run() override {
    if (depth_ < 1 || depth_ > kDeepestPerft) {
      throw InputError(fmt::format("DEPTH must be from 1 to {}, not {}", kDeepestPerft, depth_));
    }
    const Position start(game_.game());
    if (!json_) fmt::print("{:>5}  {:>18}  {:>9}\n", "depth", "leaves", "seconds");
    for (int depth = 1; depth <= depth_; ++depth) {
      const Stopwatch stopwatch;
      const std::uint64_t leaves = perft(start, depth, threads_.count());
      const double seconds = stopwatch.seconds();
      if (json_) {
        fmt::print("{{\"depth\":{},\"leaves\":{},\"seconds\":{:.6f}}}\n", depth, leaves, seconds);
      } else {
        fmt::print("{:5}  {:18}  {:9.3f}\n", depth, leaves, seconds);
      }
      std::fflush(stdout);  // the next depth may be ended by Ctrl-C
    }
    return 0;
  }

 private:
  int depth_ = 0;
  GameFlags game_;
  ThreadsFlag threads_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> perft_command() { return std::make_unique<Perft>(); }

}  // namespace outflank::cli
