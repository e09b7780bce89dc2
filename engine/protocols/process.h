#pragma once

#include <sys/types.h>

#include <deque>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/interrupt.h"

namespace outflank::engine {

// An external engine crashed, hung, talked nonsense or moved illegally. The message says which, and how.
class EngineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A program to run, without a shell.
struct Launch {
  // Finds the program as a shell started in `folder` would; failing that, in `folder` or from the current
  // directory. An empty folder is the current one. Throws InputError.
  Launch(const std::string& command, const std::string& folder);

  std::vector<std::string> words;
  std::filesystem::path program;
  std::filesystem::path directory;
};

// A child that is spoken to in lines. It has a process group of its own, so that Ctrl-C does not reach it and
// whatever it starts ends with it. It does not outlive the thread that made it.
//
// It makes its own system calls. Boost.Process has groups, but its pipes are not closed on exec, so engines
// that a match's threads start at the same time would hold each other's open; Debian 12 has no reproc.
class Process {
 public:
  Process(std::string name, const Launch& launch, const Interrupt& interrupt);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Says "quit", which both protocols' engines know, waits a moment, and kills the group.
  ~Process();

  void send(const std::string& line);

  // The next line of its standard output, or nothing if none comes in time.
  // Throws EngineError if it has ended, and Interrupted.
  std::optional<std::string> receive(double seconds);

  // Throws an EngineError with the engine's name, the problem, and the last lines in both directions.
  [[noreturn]] void fail(const std::string& problem);

 private:
  class Pipe {
   public:
    Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();

    int read_end;
    int write_end;
    std::string pending;  // read but not yet a whole line, or not yet written
  };

  bool exchange(double seconds);  // moves what bytes it can; true if any came on its standard output
  void remember(std::string_view mark, std::string_view line);
  [[nodiscard]] std::optional<std::string> ending() const;  // how it ended, if it has

  std::string name_;
  const Interrupt& interrupt_;
  // This side keeps both ends of each pipe open, so a dead child raises no SIGPIPE; ending() notices it.
  Pipe input_;
  Pipe output_;
  Pipe errors_;
  pid_t pid_;
  std::deque<std::string> last_lines_;
};

}  // namespace outflank::engine
