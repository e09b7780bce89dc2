#include "arena/workers.h"

#include "arena/player.h"
#include "arena/process.h"
#include "common/thread_pool.h"

namespace outflank {

std::string run_workers(int threads, Watchdog& watchdog, const std::function<void()>& work) {
  try {
    ThreadPool(threads).run(threads, [&](int /*task*/, int /*thread*/) {
      try {
        work();
      } catch (const Interrupted&) {
        return;
      } catch (...) {
        watchdog.stop();
        throw;
      }
    });
  } catch (const EngineError& error) {
    return error.what();
  }
  return "";
}

}  // namespace outflank
