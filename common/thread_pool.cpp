#include "common/thread_pool.h"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "common/stopwatch.h"

namespace outflank::inline common {
namespace {

// Waking a sleeping core takes about as long as the gaps between a learner's or a search's phases, so a
// thread polls briefly before it sleeps.
void await_change(const std::atomic<int>& value, int old) {
  constexpr double kPollSeconds = 300e-6;
  const Stopwatch waited;
  while (value == old && waited.seconds() < kPollSeconds) std::this_thread::yield();
  value.wait(old);
}

}  // namespace

ThreadPool::ThreadPool(int threads) {
  try {
    for (int thread = 1; thread < threads; ++thread) helpers_.emplace_back([this, thread] { serve(thread); });
  } catch (const std::system_error& error) {
    stop_helpers();
    throw std::system_error(error.code(),
                            fmt::format("cannot start {} threads, only {}; ask for fewer", threads, size()));
  } catch (...) {
    stop_helpers();
    throw;
  }
}

ThreadPool::~ThreadPool() { stop_helpers(); }

void ThreadPool::stop_helpers() {
  task_ = nullptr;
  ++generation_;
  generation_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::run(int count, const Task& task) {
  const Stopwatch running;
  task_ = &task;
  count_ = count;
  next_ = 0;
  if (count > 1) {
    busy_helpers_ = size() - 1;
    ++generation_;
    generation_.notify_all();
  }
  take_tasks(0);
  for (int busy = busy_helpers_; busy > 0; busy = busy_helpers_) await_change(busy_helpers_, busy);
  wall_seconds_ += running.seconds();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve(int thread) {
  for (int generation = 0;; ++generation) {
    await_change(generation_, generation);
    if (task_ == nullptr) return;
    take_tasks(thread);
    --busy_helpers_;
    busy_helpers_.notify_one();
  }
}

void ThreadPool::take_tasks(int thread) {
  const Stopwatch working;
  try {
    for (int task = next_++; task < count_; task = next_++) (*task_)(task, thread);
  } catch (...) {
    next_ = count_;
    const std::scoped_lock lock(failure_mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
  busy_seconds_ += working.seconds();
}

}  // namespace outflank::inline common
