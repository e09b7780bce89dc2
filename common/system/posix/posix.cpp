// What Linux, macOS and Emscripten share of common/system.h.

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "common/error.h"
#include "common/system.h"
#include "common/text.h"

namespace outflank::inline common {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

class Descriptor {
 public:
  explicit Descriptor(int descriptor) : number(descriptor) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }

  const int number;
};

int open_to_read(const fs::path& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }
int duplicate(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 0); }

int opened_or_throw(int descriptor, std::string_view verb, const fs::path& path) {
  if (descriptor >= 0) return descriptor;
  throw InputError(fmt::format("cannot {} {}: {}", verb, path.string(), std::strerror(errno)));
}

void set_handler(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

// As nohup has SIGHUP ignored, on purpose.
bool is_ignored(int signal) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

}  // namespace

std::error_code sync_to_disk(const fs::path& file) {
  const Descriptor opened(open_to_read(file));
  if (opened.number < 0) return last_error();
#ifdef F_FULLFSYNC  // macOS's fsync leaves the bytes in the drive's cache
  if (fcntl(opened.number, F_FULLFSYNC) == 0) return {};
#endif
  if (fsync(opened.number) == 0 || errno == EINVAL) return {};  // some file systems cannot sync a folder
  return last_error();
}

std::error_code rename_durably(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) return last_error();
  return sync_to_disk(fs::absolute(to).parent_path());
}

bool is_standard_input(const fs::path& file) {
  std::error_code missing;
  return fs::equivalent("/dev/stdin", file, missing);
}

struct PathLock::Native : Descriptor {
  using Descriptor::Descriptor;
};

PathLock::PathLock(const fs::path& path)
    : native_(std::make_shared<Native>(opened_or_throw(open_to_read(path), "open", path))) {}

bool PathLock::try_to_acquire() const {
  // A file system that has no locks fails in another way, and is let through.
  return flock(native_->number, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

struct ByteReader::Native : Descriptor {
  using Descriptor::Descriptor;
};

ByteReader::ByteReader(const fs::path& path)
    : native_(std::make_shared<Native>(
          opened_or_throw(path == "-" ? duplicate(kStandardInput) : open_to_read(path), "read", path))) {}

ByteReader::ByteReader(int descriptor) : native_(std::make_shared<Native>(duplicate(descriptor))) {}

std::optional<std::string> ByteReader::read(double seconds) {
  if (native_->number < 0) return "";  // the program was started without it
  pollfd input{.fd = native_->number, .events = POLLIN};
  if (poll(&input, 1, static_cast<int>(std::ceil(1000 * seconds))) <= 0) return std::nullopt;
  std::array<char, 1 << 16> block;
  const ssize_t count = ::read(native_->number, block.data(), block.size());
  if (count >= 0) return std::string(block.data(), count);
  if (errno == EINTR || errno == EAGAIN) return std::nullopt;
  throw std::system_error(last_error());
}

bool ByteReader::is_file() const { return lseek(native_->number, 0, SEEK_CUR) >= 0; }

void prepare_standard_streams() { set_handler(SIGXFSZ, SIG_IGN); }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

int terminal_columns() {
  winsize window{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
}

bool terminal_shows_unicode() {
  for (const char* const variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const char* const value = std::getenv(variable);
    if (value == nullptr || *value == '\0') continue;
    return lower_case(value).find("utf") != std::string::npos;
  }
  return false;
}

void on_stop_signals(void (*handler)(int signal)) {
  static void (*stop)(int) = nullptr;
  stop = handler;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) {
    if (signal == SIGHUP && is_ignored(signal)) continue;
    set_handler(signal, [](int received) { stop(received == SIGUSR1 ? SIGTERM : received); });
  }
}

void before_fatal_signals(void (*clean_up)()) {
  static void (*last_act)() = nullptr;
  last_act = clean_up;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (is_ignored(signal)) continue;
    set_handler(signal, [](int received) {
      last_act();
      set_handler(received, SIG_DFL);
      std::raise(received);
    });
  }
}

void survive_closed_pipes() {
  set_handler(SIGPIPE, [](int /*signal*/) {});  // children would inherit SIG_IGN, but not a handler
}

void remove_from_signal_handler(const fs::path& file) { unlink(file.c_str()); }

void* allocate_zeroed_pages(std::size_t bytes) {
  void* const pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
  prefer_huge_pages(pages, bytes);
  return pages;
}

void free_pages(void* pages, std::size_t bytes) { munmap(pages, bytes); }

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

int own_process_id() { return getpid(); }

bool process_exists(int id) { return getpgid(id) >= 0 || errno != ESRCH; }

std::vector<fs::path> program_search_path() {
  const char* const variable = std::getenv("PATH");
  std::istringstream list(variable != nullptr ? variable : "");
  std::vector<fs::path> folders;
  for (std::string folder; std::getline(list, folder, ':');) folders.emplace_back(folder);
  return folders;
}

std::optional<fs::path> runnable_file(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) return path;
  return std::nullopt;
}

}  // namespace outflank::inline common
