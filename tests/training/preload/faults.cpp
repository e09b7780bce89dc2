// Loaded into the program with LD_PRELOAD, this makes something go wrong at an exact step. A step is a call
// that writes, syncs, renames or removes a file whose path holds FAULT_PATH. Steps count from the first on a
// path that also holds FAULT_FROM, and at number FAULT_STEP comes FAULT_KIND:
//
//   kill       SIGKILL, halfway through if the step is a write
//   signal=N   signal number N
//   full       the step fails for lack of space, halfway through a write, and so does every later one
//   read-only  from then on no file can be opened for writing either
//   memory     from then on only the main thread can allocate

#include <dlfcn.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string>

namespace {

std::atomic<bool> struck = false;
int steps = 0;

std::string_view setting(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool kind_is(std::string_view kind) { return setting("FAULT_KIND").starts_with(kind); }
bool holds(std::string_view path, const char* name) {
  return path.find(setting(name)) != std::string_view::npos;
}

template <class Function>
Function* original(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

std::string path_of(int descriptor) {
  if (descriptor <= STDERR_FILENO) return "";
  std::array<char, 4096> path{};
  const ssize_t length =
      readlink(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), path.data(), path.size());
  return {path.data(), length < 0 ? 0 : static_cast<std::size_t>(length)};
}

// Counts a step, and says whether it must fail. `half` does the first half of it.
template <class Half>
bool fails(const char* call, const std::string& path, Half half) {
  if (!holds(path, "FAULT_PATH") || path.ends_with(".log")) return false;
  if ((steps > 0 || holds(path, "FAULT_FROM")) && std::to_string(++steps) == setting("FAULT_STEP")) {
    std::fprintf(stderr, "fault at %s %s\n", call, path.c_str());
    struck = true;
    if (kind_is("kill") || kind_is("full")) half();
    if (kind_is("kill")) std::raise(SIGKILL);
    if (kind_is("signal=")) kill(getpid(), std::stoi(std::string(setting("FAULT_KIND").substr(7))));
  }
  if (!struck || !(kind_is("full") || kind_is("read-only"))) return false;
  errno = kind_is("full") ? ENOSPC : EROFS;
  return true;
}

bool fails(const char* call, const std::string& path) {
  return fails(call, path, [] {});
}

FILE* open_stream(const char* name, const char* path, const char* mode) {
  if (kind_is("read-only") && mode[0] != 'r' && fails("open", path)) return nullptr;
  return original<decltype(fopen)>(name)(path, mode);
}

}  // namespace

// The names are the C library's. Its declarations name the parameters otherwise.
extern "C" {

ssize_t write(int descriptor, const void* bytes, size_t count) {
  const auto real = original<decltype(write)>("write");
  if (fails("write", path_of(descriptor), [&] { real(descriptor, bytes, count / 2); })) return -1;
  return real(descriptor, bytes, count);
}

ssize_t writev(int descriptor, const iovec* pieces, int count) {
  const auto real = original<decltype(writev)>("writev");
  if (fails("write", path_of(descriptor), [&] { real(descriptor, pieces, count / 2); })) return -1;
  return real(descriptor, pieces, count);
}

// Only a disk's fault can tell the moment of a sync from that of the next step.
int fsync(int descriptor) {
  if (kind_is("full") && fails("sync", path_of(descriptor))) return -1;
  return original<decltype(fsync)>("fsync")(descriptor);
}

int rename(const char* from, const char* to) noexcept {
  return fails("rename", to) ? -1 : original<int(const char*, const char*)>("rename")(from, to);
}

// Removing a file takes no space, and each write ends by removing a name that is gone already.
int remove(const char* path) noexcept {
  if (!kind_is("full") && access(path, F_OK) == 0 && fails("remove", path)) return -1;
  return original<int(const char*)>("remove")(path);
}

FILE* fopen(const char* path, const char* mode) { return open_stream("fopen", path, mode); }
FILE* fopen64(const char* path, const char* mode) { return open_stream("fopen64", path, mode); }
}

void* operator new(std::size_t bytes) {
  const bool refused = struck && kind_is("memory") && gettid() != getpid();
  void* const memory = refused ? nullptr : std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
