#include "engine/protocols/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <cstring>
#include <sstream>
#include <system_error>
#include <utility>

#include "common/error.h"
#include "common/stopwatch.h"
#include "common/text.h"
#include "engine/players/player.h"

namespace outflank::engine {
namespace {

namespace fs = std::filesystem;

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

void read_more(int descriptor, std::string& text) {
  std::array<char, 4096> buffer{};
  const ssize_t count = read(descriptor, buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), count);
}

// Runs in the child of a process that has threads, so it makes system calls and nothing else.
[[noreturn]] void become(const Launch& launch, char* const* arguments, const std::array<int, 3>& streams) {
  setpgid(0, 0);
  for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (chdir(launch.directory.c_str()) == 0) execv(launch.program.c_str(), arguments);
  constexpr std::string_view kMessage = "the system cannot run this file\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  _exit(127);
}

}  // namespace

Launch::Launch(const std::string& command, const std::string& folder)
    : words(command_words(command)), directory(fs::absolute(folder.empty() ? "." : folder)) {
  if (words.empty() || words[0].empty()) throw InputError("cmd=COMMAND is needed, as the last option");
  std::error_code ignored;
  if (!fs::is_directory(directory, ignored)) throw InputError(fmt::format("no directory '{}'", folder));
  const bool bare = words[0].find('/') == std::string::npos;
  std::vector<fs::path> places;
  if (const char* const path = std::getenv("PATH"); bare && path != nullptr) {
    std::istringstream list(path);
    for (std::string place; std::getline(list, place, ':');) places.push_back(directory / place);
  }
  if (!folder.empty()) places.push_back(directory);
  if (!bare) places.push_back(fs::current_path());
  for (const fs::path& place : places) {
    program = place / words[0];
    if (fs::is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0) return;
  }
  throw InputError(fmt::format("no program '{}' {}", words[0], bare ? "on the PATH" : "that can be run"));
}

Process::Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  read_end = ends[0];
  write_end = ends[1];
}

Process::Pipe::~Pipe() {
  close(read_end);
  if (write_end >= 0) close(write_end);
}

Process::Process(std::string name, const Launch& launch, const Interrupt& interrupt)
    : name_(std::move(name)), interrupt_(interrupt) {
  std::vector<std::string> words = launch.words;
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_ = fork();
  if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start " + name_);
  if (pid_ == 0) become(launch, arguments.data(), {input_.read_end, output_.write_end, errors_.write_end});
  setpgid(pid_, pid_);  // whichever of the two runs first, the group exists before it is killed
  fcntl(input_.write_end, F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  constexpr std::string_view kQuit = "quit\n";
  [[maybe_unused]] const ssize_t written = write(input_.write_end, kQuit.data(), kQuit.size());
  close(std::exchange(input_.write_end, -1));
  const Stopwatch waited;
  while (!ending() && waited.seconds() < kSecondsToQuit) poll(nullptr, 0, 1);
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);  // in case it has left its group
  waitpid(pid_, nullptr, 0);
}

void Process::send(const std::string& line) {
  remember("sent:  ", line);
  input_.pending += line + '\n';
}

std::optional<std::string> Process::receive(double seconds) {
  const Stopwatch waited;
  while (true) {
    if (interrupt_.raised()) throw Interrupted();
    if (auto line = take_line(output_.pending)) {
      remember("stdout:", *line);
      return line;
    }
    const double left = seconds - waited.seconds();
    if (left <= 0) return std::nullopt;
    const std::optional<std::string> ended = ending();  // asked first, so that its last words are read
    if (!exchange(ended ? 0 : std::min(left, kPollSeconds)) && ended) fail(*ended);
  }
}

void Process::fail(const std::string& problem) {
  exchange(0);
  if (!output_.pending.empty()) remember("stdout:", output_.pending.substr(0, output_.pending.find('\n')));
  remember("stderr:", errors_.pending);
  std::string message = fmt::format("engine '{}' {}; its last lines:", name_, problem);
  for (const std::string& line : last_lines_) message += "\n  " + line;
  throw EngineError(message);
}

bool Process::exchange(double seconds) {
  std::array<pollfd, 3> streams = {{{input_.pending.empty() ? -1 : input_.write_end, POLLOUT, 0},
                                    {output_.read_end, POLLIN, 0},
                                    {errors_.read_end, POLLIN, 0}}};
  if (poll(streams.data(), streams.size(), static_cast<int>(std::ceil(1000 * seconds))) <= 0) return false;
  if (streams[0].revents != 0) {
    const ssize_t count = write(input_.write_end, input_.pending.data(), input_.pending.size());
    if (count > 0) input_.pending.erase(0, count);
  }
  if (streams[1].revents != 0) read_more(output_.read_end, output_.pending);
  if (streams[2].revents != 0) read_more(errors_.read_end, errors_.pending);
  while (const auto line = take_line(errors_.pending)) remember("stderr:", *line);
  return streams[1].revents != 0;
}

void Process::remember(std::string_view mark, std::string_view line) {
  if (line.empty()) return;
  std::string shown = fmt::format("{} {}", mark, line.substr(0, kCharactersKept));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  last_lines_.push_back(std::move(shown));
  if (last_lines_.size() > kLinesKept) last_lines_.pop_front();
}

std::optional<std::string> Process::ending() const {
  // The child is left unreaped, so that no other process can take its group's number.
  siginfo_t info{};
  if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return std::nullopt;
  if (info.si_code == CLD_EXITED) return fmt::format("exited with status {}", info.si_status);
  return fmt::format("was ended by signal {} ({})", info.si_status, strsignal(info.si_status));
}

}  // namespace outflank::engine
