#include "model/torch/stream.h"

#include <condition_variable>
#include <future>
#include <iostream>
#include <mutex>
#include <queue>
#include <thread>

#include "model/torch/network.h"

namespace outflank::model {
namespace {

// The one thread that calls cuDNN and cuBLAS. LibTorch keeps cuDNN's plans in thread-local caches, and some
// versions destroy them with their thread while a recorded graph still uses them. It also keeps a cuBLAS
// workspace of up to 32 MiB for each pair of a thread and a stream.
class LastingThread {
 public:
  // Waits for the work, and rethrows what it throws.
  static void run(const Stream::Work& work) {
    static auto* const self = new LastingThread;  // never destroyed, since at exit CUDA may have gone first
    std::packaged_task<void()> task(work);
    std::future<void> done = task.get_future();
    {
      const std::scoped_lock lock(self->mutex_);
      self->tasks_.push(std::move(task));
    }
    self->arrived_.notify_one();
    done.get();
  }

 private:
  LastingThread() { std::thread(&LastingThread::serve, this).detach(); }

  void serve() {
    prepare_thread_for_torch();
    while (true) {
      std::unique_lock lock(mutex_);
      arrived_.wait(lock, [&] { return !tasks_.empty(); });
      std::packaged_task<void()> task = std::move(tasks_.front());
      tasks_.pop();
      lock.unlock();
      task();
    }
  }

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::queue<std::packaged_task<void()>> tasks_;
};

}  // namespace

void Stream::repeat(int key, const Work& work) {
  const auto known = replays_.find(key);
  if (known != replays_.end() && known->second) {
    run(known->second);
    return;
  }
  LastingThread::run([&] {
    run([&] {
      work();  // this also lets cuDNN and cuBLAS set themselves up, which they cannot while being recorded
      if (known == replays_.end() && !plain_) replays_[key] = try_to_record(work);
    });
  });
}

Stream::Work Stream::try_to_record(const Work& work) {
  try {
    return record(work);
  } catch (const std::exception& error) {
    const std::string cause = error.what();  // LibTorch appends its stack
    std::cerr << "Recording a CUDA graph failed, so the work goes on without, more slowly: " +
                     cause.substr(0, cause.find('\n')) + "\n";
    return {};
  }
}

}  // namespace outflank::model
