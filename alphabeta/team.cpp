#include "alphabeta/team.h"

#include <utility>

namespace outflank::alphabeta {

bool SearchThread::claim(const TableKey& key) {
  const auto mark = static_cast<std::uint32_t>(key.check);
  return team_.mark(key).exchange(mark, std::memory_order_relaxed) != mark;
}

void SearchThread::release(const TableKey& key) { team_.mark(key).store(0, std::memory_order_relaxed); }

void SearchThread::enter(SharedNode& node) {
  node.parent = std::exchange(path_, &node);
  abandoned_ = abandoned_ || team_.stop_.load(std::memory_order_relaxed);
  if (abandoned_) return;
  for (const SharedNode* above = node.parent; above != nullptr; above = above->parent) {
    const std::optional<TableEntry> known = above->table->find(above->key);
    if (!known || known->depth != above->depth) continue;
    if (const std::optional<int> value = known->cut_off(above->alpha, above->beta)) {
      abandoned_ = true;
      finished_ = above;
      finished_value_ = *value;
    }
  }
}

std::optional<int> SearchThread::leave(const SharedNode& node) {
  path_ = node.parent;
  if (finished_ != &node) return std::nullopt;
  finished_ = nullptr;
  abandoned_ = team_.stop_.load(std::memory_order_relaxed);
  return finished_value_;
}

void SearchThread::start(bool has_company) {
  has_company_ = has_company;
  abandoned_ = false;
  path_ = finished_ = nullptr;
}

void SearchThread::poll(int reserve) {
  if (abandoned_) return;
  report_nodes();
  polled_nodes_ = nodes;
  const std::int64_t left = team_.node_limit_ - team_.nodes();
  allowance_ = left / team_.size();
  if (left <= reserve || (number_ == 0 && team_.must_stop_ && team_.must_stop_()))
    team_.out_of_limits_ = team_.stop_ = true;
  abandoned_ = team_.stop_.load(std::memory_order_relaxed);
}

void SearchThread::report_nodes() {
  team_.nodes_.fetch_add(nodes - std::exchange(reported_nodes_, nodes), std::memory_order_relaxed);
}

Team::Team(int threads) : pool_(threads) {
  for (int number = 0; number < size(); ++number) threads_.emplace_back(*this, number);
  set_limits({});
}

void Team::set_limits(std::function<bool()> must_stop, std::int64_t more_nodes) {
  must_stop_ = std::move(must_stop);
  node_limit_ = more_nodes > 0 ? nodes() + more_nodes : INT64_MAX;
  out_of_limits_ = false;
  for (SearchThread& thread : threads_) {
    thread.polled_nodes_ = thread.nodes;
    thread.allowance_ = (node_limit_ - nodes()) / size();
  }
}

std::optional<int> Team::run_erased(bool together, const Search& search) {
  std::optional<int> finisher;
  std::atomic<bool> has_finisher = false;
  const auto take_part = [&](int /*task*/, int number) {
    if (stop_) return;
    SearchThread& thread = threads_[number];
    thread.start(together);
    try {
      search(thread);
    } catch (...) {  // from must_stop_
      stop_ = true;
      throw;
    }
    thread.report_nodes();
    if (!thread.abandoned() && !has_finisher.exchange(true)) finisher = number;
    stop_ = true;
  };
  stop_ = is_out_of_limits();
  if (together) {
    pool_.run(size(), take_part);
  } else {
    take_part(0, 0);
  }
  return finisher;
}

}  // namespace outflank::alphabeta
