// Child processes, through Boost.Process. Its first interface is the one that needs only headers.

#include <boost/version.hpp>
#if BOOST_VERSION >= 108800
#include <boost/process/v1.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif

#include <array>
#include <boost/asio/io_context.hpp>
#include <chrono>
#include <fstream>
#include <mutex>
#include <utility>

#include "child_setup.h"  // from posix/ or windows/
#include "common/system.h"

namespace outflank::inline common {
namespace {

// Held from the making of a child's pipes until it runs, so that no other child inherits them.
std::mutex starting;

template <class... Properties>
bp::child start(const Invocation& invocation, Properties&&... properties) {
  // Windows takes wide characters, which a path converts to.
  std::vector<std::filesystem::path::string_type> arguments;
  arguments.reserve(invocation.arguments.size());
  for (const std::string& argument : invocation.arguments)
    arguments.push_back(std::filesystem::path(argument).native());
  std::error_code error;
  bp::child child(bp::exe = invocation.program.native(), bp::args = arguments,
                  bp::start_dir = invocation.directory.native(), error,
                  std::forward<Properties>(properties)...);
  if (error) throw std::system_error(error, "cannot start " + invocation.program.string());
  return child;
}

// One of a child's two outputs.
class OutputPipe {
 public:
  explicit OutputPipe(boost::asio::io_context& events) : pipe(events) { keep_from_other_children(pipe); }

  // Reads one block at a time, so a child that floods its output waits for us.
  void listen() {
    if (std::exchange(listening_, true)) return;
    pipe.async_read_some(boost::asio::buffer(block_),
                         [this](boost::system::error_code end, std::size_t count) {
                           received.append(block_.data(), count);
                           listening_ = end.failed();  // then for good
                         });
  }

  bp::async_pipe pipe;
  std::string received;

 private:
  std::array<char, 1 << 16> block_{};
  bool listening_ = false;
};

class InputPipe {
 public:
  explicit InputPipe(boost::asio::io_context& events) : pipe(events), spare_(pipe) {
    keep_from_other_children(pipe);
  }

  void write(std::string_view bytes) {
    waiting_ += bytes;
    if (!sending_.empty() || waiting_.empty()) return;
    sending_.swap(waiting_);
    pipe.async_write_some(boost::asio::buffer(sending_),
                          [this](boost::system::error_code end, std::size_t count) {
                            waiting_.insert(0, sending_, count);
                            sending_.clear();
                            if (!end) write("");
                          });
  }

  bp::async_pipe pipe;

 private:
  SpareReader spare_;
  std::string sending_;
  std::string waiting_;
};

struct Pipes {
  boost::asio::io_context events{1};
  // With this, a wait lasts its time even once the child has closed its outputs.
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> busy{events.get_executor()};
  InputPipe in{events};
  OutputPipe out{events};
  OutputPipe err{events};
};

}  // namespace

void start_detached(const Invocation& invocation) {
  const std::scoped_lock lock(starting);
  start(invocation).detach();
}

struct ChildProcess::Native {
  // Once the child is gone, its number and so its group's may be given to another.
  Ending end_group() {
    std::error_code empty;
    if (!ending) group.terminate(empty);
    group.detach();
    return *(ending = ending_of(child));
  }

  std::optional<Pipes> pipes;
  bp::group group;
  bp::child child;
  std::optional<Ending> ending;
};

ChildProcess::ChildProcess(const Invocation& invocation) : native_(std::make_unique<Native>()) {
  const std::scoped_lock lock(starting);
  Pipes& pipes = native_->pipes.emplace();
  native_->child =
      start(invocation, native_->group, Dependent(native_->group, kKillSignal), (bp::std_in < pipes.in.pipe),
            (bp::std_out > pipes.out.pipe), (bp::std_err > pipes.err.pipe));
}

ChildProcess::ChildProcess(const Invocation& invocation, const std::filesystem::path& log)
    : native_(std::make_unique<Native>()) {
  const std::scoped_lock lock(starting);
  if (!std::ofstream(log))  // Boost would neither empty the file nor report this
    throw std::system_error(errno, std::generic_category(), "cannot write " + log.string());
  native_->child = start(invocation, native_->group, Dependent(native_->group, SIGTERM),
                         (bp::std_in < bp::null), (bp::std_out & bp::std_err) > log);
}

ChildProcess::~ChildProcess() {
  if (native_->ending) return;
  kill_child(native_->child);  // it may have left its group
  wait();
}

void ChildProcess::write(std::string_view bytes) {
  native_->pipes->in.write(bytes);
  native_->pipes->events.poll();
}

void ChildProcess::close_input() {
  boost::system::error_code ignored;
  native_->pipes->in.pipe.close(ignored);
}

ChildProcess::Output ChildProcess::read(double seconds) {
  using Clock = std::chrono::steady_clock;
  const auto deadline =
      Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  Pipes& pipes = *native_->pipes;
  pipes.out.listen();
  pipes.err.listen();
  pipes.events.poll();
  while (pipes.out.received.empty() && pipes.err.received.empty() &&
         pipes.events.run_one_until(deadline) > 0) {
  }
  return {std::exchange(pipes.out.received, ""), std::exchange(pipes.err.received, "")};
}

void ChildProcess::ask_to_stop() {
  if (!ending()) request_stop(native_->child);
}

std::optional<ChildProcess::Ending> ChildProcess::ending() {
  std::error_code ignored;
  if (native_->child.running(ignored)) return std::nullopt;
  return native_->end_group();
}

ChildProcess::Ending ChildProcess::wait() {
  std::error_code ignored;
  native_->child.wait(ignored);
  return native_->end_group();
}

}  // namespace outflank::inline common
