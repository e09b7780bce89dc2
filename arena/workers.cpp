#include "arena/workers.h"

#include "common/thread_pool.h"
#include "engine/players/player.h"
#include "engine/protocols/process.h"

namespace outflank::arena {

std::string run_workers(int threads, engine::Watchdog& watchdog, const std::function<void()>& work) {
  try {
    ThreadPool(threads).run(threads, [&](int /*task*/, int /*thread*/) {
      try {
        work();
      } catch (const engine::Interrupted&) {
        return;
      } catch (...) {
        watchdog.stop();
        throw;
      }
    });
  } catch (const engine::EngineError& error) {
    return error.what();
  }
  return "";
}

}  // namespace outflank::arena
