#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "mcts/simulations.h"
#include "mcts/wave.h"

namespace outflank::mcts {

// One thread's part in a wave: it searches several subtrees side by side, a leaf from each to a batch.
template <class Rules>
class alignas(64) SubtreeWorker {
 public:
  struct Job {
    Tree<Rules>* tree;
    SubtreeTask task;
  };

  SubtreeWorker(const Game& game, const TreeOptions& options, std::unique_ptr<model::Evaluator> evaluator,
                int thread)
      : evaluator_(std::move(evaluator)), simulations_(game, options, thread) {}

  void evaluate_roots(std::span<const Tree<Rules>* const> trees) {
    for (const Tree<Rules>* const tree : trees) simulations_.add_root(*tree);
    simulations_.run(*evaluator_);
  }

  // Takes jobs from the list, which other workers share, `width` at a time until none is left.
  void run(std::span<const Job> jobs, std::atomic<std::size_t>& next, std::size_t width) {
    while (true) {
      if (active_.size() < width && next < jobs.size()) {
        // A few at a time at first, so that no thread gets all of the longest.
        const std::size_t wanted = std::min(width - active_.size(), kJobsPerTake);
        const std::size_t first = std::min(next.fetch_add(wanted), jobs.size());
        active_.insert(active_.end(), jobs.begin() + first,
                       jobs.begin() + std::min(first + wanted, jobs.size()));
        continue;
      }
      if (active_.empty()) return;
      for (auto& [tree, task] : active_) {
        simulations_.add(*tree, task.edge, task.edge.node);
        --task.simulations;
      }
      simulations_.run(*evaluator_);
      std::erase_if(active_, [](const Job& job) {
        return job.task.simulations == 0 || job.task.edge.child()->solved();
      });
    }
  }

 private:
  static constexpr std::size_t kJobsPerTake = 4;

  std::unique_ptr<model::Evaluator> evaluator_;
  Simulations<Rules> simulations_;
  std::vector<Job> active_;
};

}  // namespace outflank::mcts
