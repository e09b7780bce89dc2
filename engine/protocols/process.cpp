#include "engine/protocols/process.h"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "common/error.h"
#include "common/stopwatch.h"
#include "common/text.h"
#include "engine/players/player.h"

namespace outflank::engine {
namespace {

constexpr std::size_t kLongestLine = 1 << 16;
constexpr std::size_t kLinesKept = 12;
constexpr std::size_t kCharactersKept = 200;
constexpr double kPollSeconds = 0.02;
constexpr double kSecondsToQuit = 0.5;

std::optional<std::string> take_line(std::string& text) {
  const std::size_t end = std::min(text.find('\n'), kLongestLine);
  if (end >= text.size()) return std::nullopt;
  std::string line = text.substr(0, end);
  text.erase(0, end + 1);
  std::erase(line, '\r');
  return line;
}

Invocation find_engine(const std::string& command, const std::string& folder) {
  const std::vector<std::string> words = command_words(command);
  if (words.empty() || words[0].empty()) throw InputError("cmd=COMMAND is needed, as the last option");
  return Invocation::find(words, folder);
}

std::string describe(const ChildProcess::Ending& ending) {
  if (!ending.signal.empty()) return "was ended by signal " + ending.signal;
  return fmt::format("exited with status {}", ending.status);
}

}  // namespace

Launch::Launch(const std::string& command, const std::string& folder)
    : Invocation(find_engine(command, folder)) {}

Process::Process(std::string name, const Launch& launch, const Interrupt& interrupt)
    : name_(std::move(name)), interrupt_(interrupt) {
  try {
    child_.emplace(launch);
  } catch (const std::system_error& error) {
    throw EngineError(fmt::format("engine '{}': {}", name_, error.what()));
  }
}

Process::~Process() {
  child_->write("quit\n");
  child_->close_input();
  const Stopwatch waited;
  while (!child_->ending() && waited.seconds() < kSecondsToQuit) child_->read(0.001);
}

void Process::send(const std::string& line) {
  remember("sent:  ", line);
  child_->write(line + '\n');
}

std::optional<std::string> Process::receive(double seconds) {
  const Stopwatch waited;
  while (true) {
    if (interrupt_.raised()) throw Interrupted();
    if (auto line = take_line(unread_.out)) {
      remember("stdout:", *line);
      return line;
    }
    const double left = seconds - waited.seconds();
    if (left <= 0) return std::nullopt;
    const auto ending = child_->ending();  // asked first, so that its last words are read
    if (!listen(std::min(left, kPollSeconds)) && ending) fail(describe(*ending));
  }
}

void Process::fail(const std::string& problem) {
  listen(0);
  if (!unread_.out.empty()) remember("stdout:", unread_.out.substr(0, unread_.out.find('\n')));
  remember("stderr:", unread_.err);
  std::string message = fmt::format("engine '{}' {}; its last lines:", name_, problem);
  for (const std::string& line : last_lines_) message += "\n  " + line;
  throw EngineError(message);
}

bool Process::listen(double seconds) {
  const ChildProcess::Output output = child_->read(seconds);
  unread_.out += output.out;
  unread_.err += output.err;
  while (const auto line = take_line(unread_.err)) remember("stderr:", *line);
  return !output.out.empty();
}

void Process::remember(std::string_view mark, std::string_view line) {
  if (line.empty()) return;
  std::string shown = fmt::format("{} {}", mark, line.substr(0, kCharactersKept));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  last_lines_.push_back(std::move(shown));
  if (last_lines_.size() > kLinesKept) last_lines_.pop_front();
}

}  // namespace outflank::engine
