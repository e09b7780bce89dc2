#include "python/native/job_runner.h"

#include <chrono>
#include <csignal>
#include <memory>
#include <stdexcept>
#include <thread>

#include "engine/players/player.h"
#include "python/native/bindings.h"

namespace outflank::python {
namespace {

// Python runs signal handlers on this thread alone.
bool is_main_thread() {
  const nb::module_ threading = nb::module_::import_("threading");
  return threading.attr("get_ident")().equal(threading.attr("main_thread")().attr("ident"));
}

}  // namespace

void JobRunner::run(const std::function<void()>& job) {
  if (running_.test_and_set()) throw std::runtime_error("this object is busy; give each thread its own");
  const auto release = [](std::atomic_flag* flag) { flag->clear(); };
  const std::unique_ptr<std::atomic_flag, decltype(release)> busy(&running_, release);
  const bool polls_signals = is_main_thread();

  interrupt_.lower();
  set_done(false);
  std::packaged_task<void()> task(job);
  std::future<void> result = task.get_future();
  const std::jthread worker([&] {
    task();
    set_done(true);
  });
  if (const std::exception_ptr failure = serve_until_done(polls_signals)) std::rethrow_exception(failure);
  result.get();
}

void JobRunner::call_python(const std::function<void()>& task) {
  std::future<bool> succeeded;
  {
    const std::scoped_lock lock(mutex_);
    succeeded = calls_.emplace_back(Call{&task}).succeeded.get_future();
  }
  changed_.notify_one();
  if (!succeeded.get()) throw engine::Interrupted();
}

std::exception_ptr JobRunner::serve_until_done(bool polls_signals) {
  std::exception_ptr failure;
  while (!is_done()) {
    std::optional<Call> call = wait_for_call(polls_signals);
    try {
      if (!failure && PyErr_CheckSignals() != 0) throw nb::python_error();
      if (!failure && call) (*call->task)();
    } catch (...) {
      failure = std::current_exception();
      interrupt_.raise(SIGINT);
    }
    if (call) call->succeeded.set_value(!failure);
  }
  return failure;
}

std::optional<JobRunner::Call> JobRunner::wait_for_call(bool polls_signals) {
  constexpr std::chrono::milliseconds kSignalPoll(20);
  const nb::gil_scoped_release released;
  std::unique_lock lock(mutex_);
  const auto has_news = [this] { return done_ || !calls_.empty(); };
  if (polls_signals) {
    changed_.wait_for(lock, kSignalPoll, has_news);
  } else {
    changed_.wait(lock, has_news);  // a daemon thread must not take the GIL while Python exits
  }
  if (calls_.empty()) return std::nullopt;
  Call call = std::move(calls_.front());
  calls_.pop_front();
  return call;
}

void JobRunner::set_done(bool done) {
  const std::scoped_lock lock(mutex_);
  done_ = done;
  changed_.notify_one();
}

bool JobRunner::is_done() {
  const std::scoped_lock lock(mutex_);
  return done_;
}

}  // namespace outflank::python
