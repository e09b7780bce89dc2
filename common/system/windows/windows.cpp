// common/system.h on Windows 10 and later. outflank.manifest makes the program's narrow strings UTF-8.

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>
#include <windows.h>
// This needs windows.h before it.
#include <psapi.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <future>
#include <sstream>
#include <thread>

#include "common/error.h"
#include "common/system.h"

namespace outflank::inline common {
namespace {

namespace fs = std::filesystem;

using Handle = std::shared_ptr<void>;

std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

Handle owned(HANDLE handle) {
  return handle == nullptr || handle == INVALID_HANDLE_VALUE ? nullptr : Handle(handle, CloseHandle);
}

// A file or a folder, which others may go on using.
Handle open_shared(const fs::path& path, DWORD access) {
  return owned(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                           nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

Handle opened_or_throw(Handle handle, std::string_view verb, const fs::path& path) {
  if (handle) return handle;
  const std::string cause = last_error().default_error_condition().message();
  throw InputError(fmt::format("cannot {} {}: {}", verb, path.string(), cause));
}

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

Handle duplicate(int descriptor) {
  HANDLE copy = nullptr;
  if (DuplicateHandle(GetCurrentProcess(), handle_of(descriptor), GetCurrentProcess(), &copy, 0, FALSE,
                      DUPLICATE_SAME_ACCESS) == 0) {
    return nullptr;
  }
  return owned(copy);
}

// The same for every path that leads to one file; empty for what is not a file.
std::string identity(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION info{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &info) == 0) return "";
  return fmt::format("{:x}-{:x}-{:x}", info.dwVolumeSerialNumber, info.nFileIndexHigh, info.nFileIndexLow);
}

// Waits for some bytes, or for the end.
std::string read_block(const Handle& source) {
  std::string block(1 << 16, '\0');
  while (true) {
    DWORD count = 0;
    SetLastError(0);
    const bool succeeded = ReadFile(source.get(), block.data(), block.size(), &count, nullptr) != 0;
    if (GetLastError() == ERROR_OPERATION_ABORTED) continue;  // by Ctrl-C, at a console
    if (!succeeded && GetLastError() != ERROR_BROKEN_PIPE) throw std::system_error(last_error());
    const bool was_empty_write =
        succeeded && count == 0 && PeekNamedPipe(source.get(), nullptr, 0, nullptr, nullptr, nullptr) != 0;
    if (was_empty_write) continue;
    block.resize(count);
    return block;
  }
}

}  // namespace

std::error_code sync_to_disk(const fs::path& file) {
  const Handle opened = open_shared(file, GENERIC_WRITE);
  return opened && FlushFileBuffers(opened.get()) != 0 ? std::error_code() : last_error();
}

std::error_code rename_durably(const fs::path& from, const fs::path& to) {
  // No file is replaced while it is open, and virus scanners and indexers open new ones for a moment.
  for (int attempt = 0;; ++attempt) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
      return {};
    const bool in_use = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
    if (!in_use || attempt == 40) return last_error();
    Sleep(50);
  }
}

bool is_standard_input(const fs::path& file) {
  const std::string input = identity(GetStdHandle(STD_INPUT_HANDLE));
  return !input.empty() && input == identity(open_shared(file, 0).get());
}

// Windows cannot lock a folder, and its locks on files keep writers out. So the lock is a named object, which
// exists while a process holds it.
struct PathLock::Native {
  std::string name;
  Handle held;
};

PathLock::PathLock(const fs::path& path) : native_(std::make_shared<Native>()) {
  native_->name =
      "Global\\outflank-lock-" + identity(opened_or_throw(open_shared(path, 0), "open", path).get());
}

bool PathLock::try_to_acquire() const {
  if (native_->held) return true;
  HANDLE mutex = CreateMutexA(nullptr, FALSE, native_->name.c_str());
  const bool is_new = GetLastError() != ERROR_ALREADY_EXISTS;
  if (Handle handle = owned(mutex); is_new) native_->held = handle;
  return native_->held != nullptr;
}

// A read from a pipe or a console cannot be given a time limit, so another thread does the waiting.
struct ByteReader::Native {
  Handle source;
  std::future<std::string> under_way;
};

ByteReader::ByteReader(const fs::path& path) : native_(std::make_shared<Native>()) {
  native_->source = opened_or_throw(path == "-" ? duplicate(kStandardInput) : open_shared(path, GENERIC_READ),
                                    "read", path);
}

ByteReader::ByteReader(int descriptor) : native_(std::make_shared<Native>()) {
  native_->source = duplicate(descriptor);
}

std::optional<std::string> ByteReader::read(double seconds) {
  if (!native_->source) return "";  // the program was started without it
  if (is_file()) return read_block(native_->source);
  std::future<std::string>& block = native_->under_way;
  if (!block.valid()) {
    std::packaged_task<std::string(Handle)> task(read_block);
    block = task.get_future();
    std::thread(std::move(task), native_->source).detach();
  }
  if (block.wait_for(std::chrono::duration<double>(seconds)) != std::future_status::ready)
    return std::nullopt;
  return block.get();
}

bool ByteReader::is_file() const { return GetFileType(native_->source.get()) == FILE_TYPE_DISK; }

void prepare_standard_streams() {
  for (std::FILE* const stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    if (DWORD mode = 0; GetConsoleMode(GetStdHandle(stream), &mode) != 0)
      SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  // The console outlives this program.
  static const UINT input_page = GetConsoleCP();
  static const UINT output_page = GetConsoleOutputCP();
  std::atexit([] {
    SetConsoleCP(input_page);
    SetConsoleOutputCP(output_page);
  });
  SetConsoleCP(CP_UTF8);
  SetConsoleOutputCP(CP_UTF8);
}

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(_fileno(stream)), &mode) != 0;
}

int terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen) == 0) return 80;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

bool terminal_shows_unicode() { return is_terminal(stdout); }

// Windows calls these handlers on a thread of their own, the latest first, until one returns true.
void on_stop_signals(void (*handler)(int signal)) {
  static void (*stop)(int) = nullptr;
  if (std::exchange(stop, handler) != nullptr) return;
  SetConsoleCtrlHandler(
      [](DWORD event) -> BOOL {
        const bool by_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
        stop(by_key ? SIGINT : SIGTERM);
        if (!by_key) Sleep(INFINITE);  // a return would end the process, which has about five seconds to save
        return TRUE;
      },
      TRUE);
}

void before_fatal_signals(void (*clean_up)()) {
  static void (*last_act)() = nullptr;
  last_act = clean_up;
  SetConsoleCtrlHandler(
      [](DWORD /*event*/) -> BOOL {
        last_act();
        return FALSE;
      },
      TRUE);
}

void survive_closed_pipes() {}  // here a write to one only fails

void remove_from_signal_handler(const fs::path& file) { DeleteFileW(file.c_str()); }

double resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return static_cast<double>(counters.WorkingSetSize);
}

double available_bytes() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return static_cast<double>(status.ullTotalPhys);
}

void* allocate_zeroed_pages(std::size_t bytes) {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void free_pages(void* pages, std::size_t /*bytes*/) { VirtualFree(pages, 0, MEM_RELEASE); }

void prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}  // those need a privilege that users lack

CoreSet allowed_cores() {
  DWORD_PTR own = 0;
  DWORD_PTR present = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &own, &present);
  return own;
}

int available_cores() {
  // A machine with several groups of processors may give no mask.
  const std::size_t allowed = allowed_cores().count();
  return static_cast<int>(allowed > 0 ? allowed : std::max(std::thread::hardware_concurrency(), 1U));
}

int own_process_id() { return static_cast<int>(GetCurrentProcessId()); }

bool process_exists(int id) {
  const Handle process = owned(OpenProcess(SYNCHRONIZE, FALSE, id));
  return process ? WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT
                 : GetLastError() == ERROR_ACCESS_DENIED;
}

fs::path own_program() {
  std::wstring path(32'768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), path.size()));
  return path;
}

std::vector<fs::path> program_search_path() {
  const wchar_t* const variable = _wgetenv(L"PATH");
  std::wistringstream list(variable != nullptr ? variable : L"");
  std::vector<fs::path> folders = {"."};  // as the command prompt has it
  for (std::wstring folder; std::getline(list, folder, L';');) folders.emplace_back(folder);
  return folders;
}

std::optional<fs::path> runnable_file(const fs::path& path) {
  std::error_code ignored;
  for (const fs::path& file : {fs::path(path) += ".exe", path}) {
    if (fs::is_regular_file(file, ignored)) return file.lexically_normal();
  }
  return std::nullopt;
}

std::string desktop_opener() { return "explorer"; }

}  // namespace outflank::inline common
