#include "common/thread_pool.h"

#include <gtest/gtest.h>

#include <latch>
#include <stdexcept>

namespace outflank {
namespace {

// The counters are plain, so ThreadSanitizer sees any gap in the pool's ordering.
TEST(ThreadPool, RunsEachTaskOnceAndGivesEachThreadItsOwnNumber) {
  ThreadPool pool(3);
  for (int count = 0; count < 100; ++count) {
    std::vector<int> by_task(count);
    std::vector<int> by_thread(pool.size());
    pool.run(count, [&](int task, int thread) {
      ++by_task[task];
      ++by_thread[thread];
    });
    EXPECT_EQ(by_task, std::vector(count, 1));
    EXPECT_EQ(by_thread[0] + by_thread[1] + by_thread[2], count);
  }
}

TEST(ThreadPool, PassesOnAHelpersErrorAndStaysUsable) {
  ThreadPool pool(2);
  std::latch both(2);
  const auto fail_on_helper = [&](int /*task*/, int thread) {
    both.arrive_and_wait();
    if (thread == 1) throw std::domain_error("from the helper");
  };
  EXPECT_THROW(pool.run(2, fail_on_helper), std::domain_error);
  std::atomic<int> done = 0;
  pool.run(5, [&](int /*task*/, int /*thread*/) { ++done; });
  EXPECT_EQ(done, 5);
}

}  // namespace
}  // namespace outflank
