#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "mcts/tree.h"
#include "mcts/wave.h"

namespace outflank {

// One thread's part in a wave: it searches several shares side by side, a leaf from each to a batch.
template <class Rules>
class ShareWorker {
 public:
  struct Job {
    Tree<Rules>* tree;
    Share share;
    Node* leaf = nullptr;
  };

  ShareWorker(const Game& game, std::unique_ptr<Evaluator> evaluator, int thread)
      : evaluator_(std::move(evaluator)), batch_(game), thread_(thread) {}

  // Takes jobs from the list, which other workers share, `width` at a time until none is left.
  void run(std::span<const Job> jobs, std::atomic<std::size_t>& next, std::size_t width) {
    while (true) {
      batch_.clear();
      std::size_t kept = 0;
      for (Job& job : active_) {
        if (add_leaf(job)) active_[kept++] = job;
      }
      active_.resize(kept);
      while (active_.size() < width && next < jobs.size()) {
        const std::size_t first = next.fetch_add(kJobsPerTake);
        for (std::size_t index = first; index < std::min(first + kJobsPerTake, jobs.size()); ++index) {
          if (Job job = jobs[index]; add_leaf(job)) active_.push_back(job);
        }
      }
      if (active_.empty()) return;

      evaluator_->evaluate(batch_);
      for (int row = 0; row < batch_.size(); ++row) {
        const Job& job = active_[row];
        job.tree->set_evaluation(*job.leaf, batch_, row);
        back_up(*job.leaf, job.tree->options(), job.share.node);
      }
    }
  }

  Evaluator& evaluator() { return *evaluator_; }

 private:
  static constexpr std::size_t kJobsPerTake = 2;

  // False when the job is done.
  bool add_leaf(Job& job) {
    auto& [node, edge, simulations] = job.share;
    while (simulations > 0 && (edge->child == nullptr || !edge->child->solved())) {
      --simulations;
      job.leaf = &job.tree->descend(*node, *edge, thread_);
      if (!job.leaf->solved()) {
        batch_.add(job.tree->planes(*job.leaf));
        return true;
      }
      back_up(*job.leaf, job.tree->options(), node);
    }
    return false;
  }

  std::unique_ptr<Evaluator> evaluator_;
  Batch batch_;
  int thread_;
  std::vector<Job> active_;
};

}  // namespace outflank
