#include "cli/program.h"

int main(int argc, char** argv) {
  using namespace outflank;
  const std::vector<NamedCommand> commands = {};
  return run_program(commands, "0.1.0", argc, argv);
}
