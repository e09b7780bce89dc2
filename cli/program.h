#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/command.h"

namespace outflank::cli {

struct NamedCommand {
  std::string name;
  std::string summary;
  std::shared_ptr<Command> command;
  std::vector<std::string> examples;  // for --help: what follows the command's name
};

// Parses the command line, runs the command it names, and turns any failure into a message and a status.
// `version` gives the text for --version.
int run_program(const std::vector<NamedCommand>& commands, std::string (*version)(), int argc, char** argv);

// Each is defined in the file of its name, in commands/ or, if it needs LibTorch, in training/.
std::unique_ptr<Command> train_command(const std::string& version);
std::unique_ptr<Command> eval_command();
std::unique_ptr<Command> tournament_command();
std::unique_ptr<Command> tune_command();
std::unique_ptr<Command> sweep_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> analyze_command();
std::unique_ptr<Command> book_command();
std::unique_ptr<Command> label_command();
std::unique_ptr<Command> solve_command();
std::unique_ptr<Command> perft_command();
std::unique_ptr<Command> convert_command();
std::unique_ptr<Command> engine_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> report_command();
std::unique_ptr<Command> bench_command();

}  // namespace outflank::cli
