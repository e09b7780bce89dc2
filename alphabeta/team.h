#pragma once

// How threads share a search: Weill's ABDADA. All search the same tree and meet in its table. Each takes a
// node's first move, which usually decides it, and leaves for last any later move that another thread is in.
// A thread abandons a node once the table shows that another has finished it.

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "alphabeta/table.h"
#include "common/thread_pool.h"

namespace outflank::alphabeta {

class Team;

// A node that other threads may be searching too, on the path from the root to the present one.
struct SharedNode {
  const TranspositionTable* table;
  TableKey key;
  int depth;
  int alpha;
  int beta;
  const SharedNode* parent = nullptr;
};

// One thread's state, through all the searches that it nests: the midgame's calls the solver, and the
// solver's move ordering calls the midgame's.
class alignas(64) SearchThread {
 public:
  SearchThread(Team& team, int number) : team_(team), number_(number) {}

  std::int64_t nodes = 0;
  EndgameTable endgame_table;

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] bool has_company() const { return has_company_; }

  // While this holds the search is unwinding, and the values that it returns mean nothing.
  [[nodiscard]] bool abandoned() const { return abandoned_; }

  // The same, after a look at the limits every `interval` nodes. It stops `reserve` nodes short of a limit.
  bool must_stop(int interval, int reserve) {
    if (nodes - polled_nodes_ >= std::min<std::int64_t>(interval, allowance_ - reserve)) poll(reserve);
    return abandoned_;
  }

  // Marks a position as being searched. False if another thread has marked it.
  bool claim(const TableKey& key);
  void release(const TableKey& key);

  // These bracket the search of a node's moves. leave() gives its value if another thread found it first.
  void enter(SharedNode& node);
  std::optional<int> leave(const SharedNode& node);

 private:
  friend class Team;

  void start(bool has_company);
  void poll(int reserve);
  void report_nodes();

  Team& team_;
  int number_;
  bool has_company_ = false;
  bool abandoned_ = false;
  std::int64_t polled_nodes_ = 0;
  std::int64_t allowance_ = 0;  // the nodes from the last poll that cannot break the limit
  std::int64_t reported_nodes_ = 0;
  const SharedNode* path_ = nullptr;
  const SharedNode* finished_ = nullptr;  // by another thread; the one nearest the root
  int finished_value_ = 0;
};

// The threads of a search, and the limits that stop them.
class Team {
 public:
  // One thread means the caller's own.
  explicit Team(int threads = 1);

  [[nodiscard]] int size() const { return pool_.size(); }
  [[nodiscard]] SearchThread& thread(int number) { return threads_[number]; }

  // Since the team was made.
  [[nodiscard]] std::int64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

  // From now on, runs stop once `must_stop` holds, or within `nodes` more nodes unless that is 0. `must_stop`
  // is called on the caller's thread, at least every millisecond or so.
  void set_limits(std::function<bool()> must_stop, std::int64_t nodes = 0);
  [[nodiscard]] bool is_out_of_limits() const { return out_of_limits_.load(std::memory_order_relaxed); }

  // Calls search(SearchThread&) on every thread if `together`, and else on the caller's. The first to finish
  // stops the others, and its number is returned; nothing is, if the limits stopped them all.
  template <class Search>
  std::optional<int> run(bool together, const Search& search) {
    return run_erased(together && size() > 1, std::cref(search));
  }

 private:
  friend class SearchThread;
  using Search = std::function<void(SearchThread&)>;

  std::optional<int> run_erased(bool together, const Search& search);
  std::atomic<std::uint32_t>& mark(const TableKey& key) { return marks_[key.bucket % marks_.size()]; }

  ThreadPool pool_;
  std::deque<SearchThread> threads_;
  std::function<bool()> must_stop_;
  std::int64_t node_limit_ = INT64_MAX;
  std::atomic<bool> out_of_limits_ = false;
  std::atomic<bool> stop_ = false;  // the run under way
  alignas(64) std::atomic<std::int64_t> nodes_ = 0;
  alignas(64) std::array<std::atomic<std::uint32_t>, 4096> marks_{};  // only hints, so collisions do no harm
};

}  // namespace outflank::alphabeta
