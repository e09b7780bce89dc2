#include <mach-o/dyld.h>
#include <mach/mach.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <thread>

#include "common/system.h"
#include "common/system/posix/orphans.h"

namespace outflank::inline common {

double resident_bytes() {
  mach_task_basic_info info{};
  mach_msg_type_number_t words = MACH_TASK_BASIC_INFO_COUNT;
  task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&info), &words);
  return static_cast<double>(info.resident_size);
}

double available_bytes() {
  return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

CoreSet allowed_cores() { return ~(~CoreSet() << available_cores()); }

int available_cores() { return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1); }

std::filesystem::path own_program() {
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::weakly_canonical(path.data());
}

std::string desktop_opener() { return "open"; }

// macOS has no such request. An engine still sees the end of its input.
void signal_when_orphaned(int /*signal*/) {}

}  // namespace outflank::inline common
