#pragma once

// All that differs between operating systems. system/posix/ and system/windows/ define it.

#include <bitset>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace outflank::inline common {

// ---- Files ----

// Waits until the content of a file is on the disk.
[[nodiscard]] std::error_code sync_to_disk(const std::filesystem::path& file);

// Renames a file in one step, over any that has the new name, and waits until the disk has that name.
[[nodiscard]] std::error_code rename_durably(const std::filesystem::path& from,
                                             const std::filesystem::path& to);

// Whether standard input has been redirected from this file.
bool is_standard_input(const std::filesystem::path& file);

// An exclusive advisory lock on a file or a directory. The system holds it, so it ends with the process,
// however that ends, and leaves nothing behind. It does not pass to a file that is renamed over this one.
class PathLock {
 public:
  // Throws InputError if the path cannot be opened.
  explicit PathLock(const std::filesystem::path& path);

  // False if another holds it. It tries for a second, since a process that was just killed takes a moment to
  // let go.
  [[nodiscard]] bool acquire() const;

 private:
  struct Native;
  [[nodiscard]] bool try_to_acquire() const;
  std::shared_ptr<Native> native_;
};

// Bytes as they come from a file, a pipe or a terminal. Unlike a std::istream, it can wait for a limited
// time.
class ByteReader {
 public:
  static constexpr int kStandardInput = 0;

  // "-" is standard input. Throws InputError if the file cannot be opened.
  explicit ByteReader(const std::filesystem::path& path);
  // The descriptor stays the caller's.
  explicit ByteReader(int descriptor);

  // Up to 64 kB: nothing if none came in time, and an empty string at the end. Throws std::system_error.
  std::optional<std::string> read(double seconds);

  // False for a pipe or a terminal, whose bytes can be read only once.
  [[nodiscard]] bool is_file() const;

 private:
  struct Native;
  std::shared_ptr<Native> native_;
};

// Text in a charset such as "windows-1252", "cp932", or "UTF-16" with its mark. Nothing if the bytes are not
// valid in it. Throws InputError if the system does not know the charset.
std::optional<std::string> convert_to_utf8(std::string_view bytes, const std::string& charset);

// ---- The terminal ----

// For a program's main(). Afterwards the standard streams pass bytes unchanged, a terminal understands UTF-8
// and ANSI's escapes, and a limit on file size fails a write as a full disk does.
void prepare_standard_streams();

bool is_terminal(std::FILE* stream);

// The width of the terminal that standard error shows on; 80 if it is unknown.
int terminal_columns();

// Whether the user's terminal is set to show UTF-8.
bool terminal_shows_unicode();

// ---- Signals ----

// From now on Ctrl-C, SIGTERM, SIGHUP and SIGUSR1 call the handler instead of ending the process. SIGUSR1,
// which mpirun and Slurm pass on as a warning, arrives as SIGTERM. So does the closing of a Windows console.
void on_stop_signals(void (*handler)(int signal));

// From now on those signals that end the process, such as Ctrl-C's, first call `clean_up`.
void before_fatal_signals(void (*clean_up)());

// From now on a write to a closed pipe fails, instead of ending the process.
void survive_closed_pipes();

// Safe to call from either kind of handler.
void remove_from_signal_handler(const std::filesystem::path& file);

// ---- Memory and cores ----

// The memory that this process holds now.
double resident_bytes();

// The memory that it may hold: the machine's, capped by its container's limit.
double available_bytes();

// Zeroed memory that takes up room only once it is touched, in huge pages if there are any. Null if there is
// not enough.
void* allocate_zeroed_pages(std::size_t bytes);
void free_pages(void* pages, std::size_t bytes);

// A hint for a large array: random reads are otherwise slowed by address translation as much as by the cache.
void prefer_huge_pages(void* memory, std::size_t bytes);

// Which of the machine's cores this process may run on.
using CoreSet = std::bitset<1024>;
CoreSet allowed_cores();

// How many it may keep busy: those, capped by its container's quota.
int available_cores();

// ---- Processes ----

int own_process_id();
bool process_exists(int id);

// The file of the running program.
std::filesystem::path own_program();

// The folders of PATH, in order.
std::vector<std::filesystem::path> program_search_path();

// The file that this path names as a command, if it can be run. Windows adds ".exe".
std::optional<std::filesystem::path> runnable_file(const std::filesystem::path& path);

// The name of the command that opens a file as a double click would.
std::string desktop_opener();

// A program to run, without a shell.
struct Invocation {
  // Takes the words of a command, and finds its program as a shell started in `folder` would; failing that,
  // in `folder` or from the current directory. An empty folder is the current one. Throws InputError.
  static Invocation find(const std::vector<std::string>& words, const std::filesystem::path& folder = {});

  std::filesystem::path program;
  std::vector<std::string> arguments;
  std::filesystem::path directory = ".";
};

// Starts a program that may outlive this one. Throws std::system_error.
void start_detached(const Invocation& invocation);

// A child with a process group of its own, so that Ctrl-C does not reach it and whatever it starts ends with
// it. It does not outlive this process, except on macOS, nor on Linux the thread that made it.
class ChildProcess {
 public:
  struct Ending {
    int status = 0;
    std::string signal;  // such as "9 (Killed)", if one ended it; there is then no status
  };

  // What it has written since the last call.
  struct Output {
    std::string out;
    std::string err;
  };

  // Its standard streams are pipes, for write() and read(). Throws std::system_error.
  explicit ChildProcess(const Invocation& invocation);
  // It has no input, and its output replaces the file `log`. If this process dies, it gets SIGTERM, to save.
  ChildProcess(const Invocation& invocation, const std::filesystem::path& log);
  // Kills the group.
  ~ChildProcess();

  // Never waits: the bytes go as fast as the child takes them, during later calls.
  void write(std::string_view bytes);
  void close_input();

  // Returns once there is any output, or the time is up.
  Output read(double seconds);

  // Sends SIGTERM. On Windows, which has no such request, it ends the child.
  void ask_to_stop();

  // Nothing while it runs.
  std::optional<Ending> ending();
  Ending wait();

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace outflank::inline common
