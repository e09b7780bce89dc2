#include <sched.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

#include "common/system.h"
#include "common/system/control_groups.h"
#include "common/system/posix/orphans.h"

namespace outflank::inline common {
namespace {

double bytes_in_pages(long pages) {
  return static_cast<double>(pages) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

// The least of `amount` and the limits of the cgroups that this process is in.
double within_own_groups(double amount, decltype(cpu_quota) limit_of) {
  std::ifstream groups("/proc/self/cgroup");  // lines of "id:controllers:path"
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);
    amount = std::min(amount, limit_of("/sys/fs/cgroup", group).value_or(amount));
  }
  return amount;
}

}  // namespace

double resident_bytes() {
  long mapped = 0;
  long resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return bytes_in_pages(resident);
}

double available_bytes() { return within_own_groups(bytes_in_pages(sysconf(_SC_PHYS_PAGES)), memory_limit); }

CoreSet allowed_cores() {
  cpu_set_t affinity;
  const bool known = sched_getaffinity(0, sizeof affinity, &affinity) == 0;
  const unsigned present = std::thread::hardware_concurrency();
  CoreSet cores;
  for (std::size_t core = 0; core < cores.size(); ++core)
    cores[core] = known ? CPU_ISSET(core, &affinity) : core < present;
  return cores;
}

int available_cores() {
  const double cores = within_own_groups(static_cast<double>(allowed_cores().count()), cpu_quota);
  return std::max(static_cast<int>(std::ceil(cores)), 1);
}

std::filesystem::path own_program() {
  // Once a new build has replaced the file, only the link itself still leads to this program.
  const std::filesystem::path link = "/proc/self/exe";
  std::error_code gone;
  const std::filesystem::path file = std::filesystem::canonical(link, gone);
  return gone ? link : file;
}

std::string desktop_opener() { return "xdg-open"; }

void signal_when_orphaned(int signal) { prctl(PR_SET_PDEATHSIG, signal); }

}  // namespace outflank::inline common
