#include "cli/program.h"
#include "outflank_version.h"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only an allocation could throw here
  using namespace outflank;
  const std::vector<NamedCommand> commands = {
      {"train", "Train a player by self-play, or resume a run", train_command(OUTFLANK_VERSION)},
      {"eval", "Measure a player against opponents, or on solved positions", eval_command()},
      {"tournament", "Rate several players, runs and baselines together", tournament_command()},
      {"export", "Write a model as .onnx or .safetensors", export_command()},
      {"analyze", "Show a player's move, value and policy for positions", analyze_command()},
      {"solve", "Find the exact score of positions", solve_command()},
      {"perft", "Count the leaves of the game tree", perft_command()},
      {"convert", "Convert game records from one format to another", convert_command()},
      {"engine", "Let an outside program play a player, over GTP or NBoard", engine_command()},
      {"report", "Draw a run's progress as one HTML page", report_command()},
      {"bench", "Measure the speed of self-play, learning and search", bench_command()},
  };
  return run_program(commands, OUTFLANK_VERSION, argc, argv);
}
