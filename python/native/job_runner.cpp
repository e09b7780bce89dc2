#include "python/native/job_runner.h"

#include <chrono>
#include <csignal>
#include <memory>
#include <stdexcept>
#include <thread>

#include "common/stopwatch.h"
#include "engine/players/player.h"
#include "python/native/bindings.h"

namespace outflank::python {
namespace {

constexpr std::chrono::milliseconds kPoll(20);

int jobs_under_way = 0;                       // guarded by the GIL
std::atomic<std::thread::id> exiting_thread;  // none until Python exits

bool must_exit() {
  const std::thread::id exiting = exiting_thread;
  return exiting != std::thread::id() && exiting != std::this_thread::get_id();
}

void raise_if_must_exit() {
  if (!must_exit()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw nb::python_error();
}

// Python runs signal handlers on this thread alone.
bool is_main_thread() {
  const nb::module_ threading = nb::module_::import_("threading");
  return threading.attr("get_ident")().equal(threading.attr("main_thread")().attr("ident"));
}

}  // namespace

void JobRunner::run(const std::function<void()>& job) {
  raise_if_must_exit();
  if (running_.test_and_set()) throw std::runtime_error("this object is busy; give each thread its own");
  ++jobs_under_way;
  const auto release = [](std::atomic_flag* flag) {
    flag->clear();
    --jobs_under_way;
  };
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
      if (!failure) raise_if_must_exit();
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
  const nb::gil_scoped_release released;
  std::unique_lock lock(mutex_);
  const auto has_news = [this] { return done_ || !calls_.empty(); };
  for (bool wakes = false; !wakes;)
    wakes =
        changed_.wait_for(lock, kPoll, has_news) || polls_signals || (must_exit() && !interrupt_.raised());
  if (calls_.empty()) return std::nullopt;
  Call call = std::move(calls_.front());
  calls_.pop_front();
  return call;
}

void JobRunner::stop_jobs_for_exit() {
  constexpr double kMostSeconds = 5;  // the user's function may never return
  exiting_thread = std::this_thread::get_id();
  for (const Stopwatch waiting; jobs_under_way > 0 && waiting.seconds() < kMostSeconds;) {
    const nb::gil_scoped_release released;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

void JobRunner::forget_jobs() { jobs_under_way = 0; }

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
