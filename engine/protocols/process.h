#pragma once

#include <deque>
#include <optional>
#include <stdexcept>
#include <string>

#include "common/interrupt.h"
#include "common/system.h"

namespace outflank::engine {

// An external engine crashed, hung, talked nonsense or moved illegally. The message says which, and how.
class EngineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The command that starts an engine.
struct Launch : Invocation {
  // Takes `cmd=` and `dir=`, and throws InputError as Invocation::find() does.
  Launch(const std::string& command, const std::string& folder);
};

// An engine's process, which is spoken to in lines. It lives as a ChildProcess does.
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
  bool listen(double seconds);  // true if anything came on its standard output
  void remember(std::string_view mark, std::string_view line);

  std::string name_;
  const Interrupt& interrupt_;
  std::optional<ChildProcess> child_;
  ChildProcess::Output unread_;
  std::deque<std::string> last_lines_;
};

}  // namespace outflank::engine
