#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace outflank::inline common {

// A fixed set of threads for fork-join work. The caller is thread 0, so a pool of one starts none.
class ThreadPool {
 public:
  using Task = std::function<void(int task, int thread)>;

  // Throws std::system_error if the system refuses a thread.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] int size() const { return static_cast<int>(helpers_.size()) + 1; }

  // Runs tasks 0 to count - 1, each on whichever thread is free, and waits for them. If one throws, no more
  // are started and the first exception is rethrown here.
  void run(int count, const Task& task);

  // Seconds so far: the wall time inside run(), and the time of all threads together on tasks.
  struct Usage {
    double wall = 0;
    double busy = 0;
  };
  [[nodiscard]] Usage usage() const { return {wall_seconds_, busy_seconds_}; }

 private:
  void stop_helpers();
  void serve(int thread);
  void take_tasks(int thread);

  const Task* task_ = nullptr;  // null tells the helpers to leave
  int count_ = 0;
  std::atomic<int> next_ = 0;
  std::atomic<int> generation_ = 0;
  std::atomic<int> busy_helpers_ = 0;
  double wall_seconds_ = 0;
  std::atomic<double> busy_seconds_ = 0;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::vector<std::thread> helpers_;
};

}  // namespace outflank::inline common
