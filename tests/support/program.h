#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "common/files.h"
#include "tests/support/files.h"

namespace outflank::testing {

struct ProgramResult {
  int status = 0;
  std::string out;
  std::string err;
};

inline std::string shell_quoted(const std::string& word) {
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "'";
}

// Runs the built program as a user would.
inline ProgramResult run_outflank(const std::vector<std::string>& arguments, const std::string& input = "") {
  const TempDir streams;
  write_file(streams / "in", input);
  std::string line = shell_quoted(OUTFLANK_PROGRAM);
  for (const std::string& argument : arguments) line += " " + shell_quoted(argument);
  line += " <" + shell_quoted(streams / "in") + " >" + shell_quoted(streams / "out") + " 2>" +
          shell_quoted(streams / "err");
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): every word is quoted
  return {WEXITSTATUS(status), read_file(streams / "out"), read_file(streams / "err")};
}

}  // namespace outflank::testing
