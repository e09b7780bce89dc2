#include <fmt/core.h>
#include <hwy/targets.h>

#include "cli/libraries.h"
#include "cli/program.h"
#include "outflank_version.h"

namespace outflank::cli {
namespace {

std::string version_text() {
  const Libraries libraries = libraries_in_use();
  return fmt::format("outflank {}\nLibTorch: {}\nVector instructions: {}\nCUDA: {}\nMPI: {}",
                     OUTFLANK_VERSION, libraries.torch,
                     hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()), libraries.cuda,
                     libraries.mpi);
}

std::vector<NamedCommand> all_commands() {
  return {
      {"train",
       "Train a player by self-play, or resume a run",
       train_command(OUTFLANK_VERSION),
       {"quick", "my.yaml --run-dir runs/longer --set stop.seconds=3600"}},
      {"eval",
       "Measure a player against opponents, or on solved positions",
       eval_command(),
       {"runs/quick --opponent alphabeta:depth=4 --games 200", "runs/quick --positions endgames.obf"}},
      {"tournament",
       "Rate several players, runs and baselines together",
       tournament_command(),
       {"runs/quick greedy alphabeta:depth=2"}},
      {"tune",
       "Fit a player's numeric options by self-play",
       tune_command(),
       {"model:nodes=3000,path=pretrained --vary probcut_sigmas=0.4,1.6 --vary reduction_scale=0.4,1.2 --dir "
        "tuned"}},
      {"sweep",
       "Train every combination of some settings with several seeds, and rate them",
       sweep_command(),
       {"quick --vary selfplay.td_lambda=0.8,1 --seeds 3 --dir runs/lambda --set stop.seconds=20"}},
      {"export",
       "Write a model as .onnx, .pt or .safetensors, or as a page to play on",
       export_command(),
       {"runs/quick --output model.onnx", "pretrained --output play.html"}},
      {"analyze",
       "Show the best moves of a position, or the worst of a game",
       analyze_command(),
       {"runs/quick --moves f5d6c3", "model:simulations=5000,path=runs/quick game.ggf"}},
      {"book",
       "Build an opening book, look into one, or write balanced starts from it",
       book_command(),
       {"build pretrained --output my.book --seconds 600", "show pretrained --moves f5d6c3",
        "openings my.book --plies 8 --within 2 --count 1000 --output starts.txt",
        "convert my.book book.dat"}},
      {"label",
       "Write positions with a player's targets, as training data",
       label_command(),
       {"model:depth=8,path=pretrained games.wtb --output labelled.safetensors"}},
      {"solve", "Find the exact score of positions", solve_command(), {"--size 4", "endgames.obf"}},
      {"perft", "Count the leaves of the game tree", perft_command(), {"10"}},
      {"convert",
       "Convert game records from one format to another",
       convert_command(),
       {"games.wtb games.pgn"}},
      {"engine",
       "Let an outside program play a player, over GTP or NBoard",
       engine_command(),
       {"runs/quick", "runs/quick --protocol nboard"}},
      {"play",
       "Play a game against a player, in the terminal or the browser",
       play_command(),
       {"pretrained --web", "runs/quick --side white --skill 3", "pretrained --from mistakes.obf",
        "alphabeta:depth=1 --variant royal --set game.players=3"}},
      {"report", "Draw a run's progress as one HTML page", report_command(), {"runs/quick"}},
      {"bench",
       "Measure the speed of self-play, learning and search",
       bench_command(),
       {"selfplay_pattern --threads 2"}},
  };
}

}  // namespace
}  // namespace outflank::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only an allocation could throw here
  return outflank::cli::run_program(outflank::cli::all_commands(), outflank::cli::version_text, argc, argv);
}
