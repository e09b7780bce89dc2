#include "mcts/searcher.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "common/settings.h"
#include "common/stopwatch.h"
#include "common/thread_pool.h"
#include "mcts/analysis.h"
#include "mcts/search_options.h"
#include "mcts/subtree_worker.h"
#include "rules/variants.h"

namespace outflank::mcts {

namespace {

constexpr int kLargestTree = 5'000'000;  // nodes, of about 350 bytes each on 8x8

}  // namespace

void PlayOptions::declare(Settings& settings) {
  settings.number("simulations", simulations, 0, kLargestTree, "Simulations a move; 0 is the network alone.");
  settings.number("seconds", seconds, 0, 86'400, "Time a move, in place of a number of simulations.");
  declare_tree_options(settings, tree);
  settings.number("policy_temperature", tree.policy_temperature, 0.5, 100,
                  "Above 1, it flattens the priors.");
  settings.number("wave", wave, 0, 1, "Simulations under way at once, as a part of those already made.");
  settings.flag("reuse_tree", reuse_tree, "Keep the tree from one move to the next.");
  settings.flag("quantised", quantised, "Search with 8-bit arithmetic, where the network has it.");
  settings.number("memory_mb", memory_mb, 1, 1 << 20, "The most memory for the search, in MiB.");
}

PlayOptions PlayOptions::of(const model::Model& model) {
  PlayOptions options;
  Settings settings;
  options.declare(settings);
  for (const auto& [key, value] : model.search_settings) settings.set(key, value);
  return options;
}

class Searcher::Impl {
 public:
  virtual ~Impl() = default;
  virtual std::vector<Analysis> search(std::span<const Request> requests) = 0;
  virtual void forget(int slot) = 0;

  int slots = 1;
};

namespace {

template <class Rules>
class SearcherFor final : public Searcher::Impl {
 public:
  SearcherFor(const model::Model& model, const PlayOptions& options, int threads, const Interrupt& interrupt)
      : rules_(model.game),
        scale_(model.scale),
        options_(options),
        searches_(options.simulations > 0 || options.seconds > 0),
        widest_batch_(model.widest_batch),
        interrupt_(interrupt),
        pool_(threads) {
    const model::EvaluatorFactory& factory = searches_ && options.quantised ? model.fast : model.exact;
    options_.tree = options.tree.on_scale(scale_);
    if (!searches_) options_.tree.policy_temperature = 1;
    for (int thread = 0; thread < threads; ++thread)
      workers_.emplace_back(model.game, options_.tree, factory(), thread);
    if (options.seconds == 0)
      slots = std::clamp(250 * widest_batch_ / (options.simulations + 1), 1, widest_batch_);
  }

  std::vector<Analysis> search(std::span<const Searcher::Request> requests) override {
    const Stopwatch stopwatch;
    std::vector<Slot*> active = set_roots(requests);
    for (double elapsed = 0; searches_; elapsed = stopwatch.seconds()) {
      std::erase_if(active, [&](const Slot* slot) { return wave_size(*slot, elapsed) == 0; });
      if (active.empty()) break;
      run_wave(active, elapsed);
    }
    std::vector<Analysis> answers;
    answers.reserve(requests.size());
    for (const Searcher::Request& request : requests) answers.push_back(answer(request));
    return answers;
  }

  void forget(int number) override { slot(number).tree.clear(); }

 private:
  struct Slot {
    Tree<Rules> tree;
    Wave wave;
    int simulations = 0;         // for this move
    double seconds = 0;          // this move's time limit, or 0
    bool has_wipe_outs = false;  // see Tree::rule_out_wipe_outs()
  };
  using Job = typename SubtreeWorker<Rules>::Job;

  Slot& slot(int number) {
    while (slots_.size() <= number) {
      slots_.push_back({Tree<Rules>(rules_, scale_, pool_.size())});
      if (!options_.tree.proofs) slots_.back().tree.ignore_wipe_outs();
    }
    return slots_[number];
  }

  [[nodiscard]] double bytes_per_slot() const {
    return options_.memory_mb * 0x1p20 / std::max<double>(slots, slots_.size());
  }

  // Reusing a subtree copies it, so there is room to reuse only a tree within half of its slot's memory.
  void drop_large_trees() {
    for (Slot& each : slots_) {
      if (each.tree.bytes() > bytes_per_slot() / 2) each.tree.free_memory();
    }
  }

  std::vector<Slot*> set_roots(std::span<const Searcher::Request> requests) {
    for (const Searcher::Request& request : requests) slot(request.slot);
    drop_large_trees();
    std::vector<Slot*> active;
    std::vector<const Tree<Rules>*> new_roots;
    for (const Searcher::Request& request : requests) {
      Slot& at = slot(request.slot);
      at.simulations = 0;
      at.seconds = options_.seconds;
      if (request.seconds > 0 && (at.seconds == 0 || request.seconds < at.seconds))
        at.seconds = request.seconds;
      const bool kept =
          at.tree.set_root(rules_.state(request.position),
                           options_.reuse_tree && searches_ && !std::exchange(at.has_wipe_outs, false)
                               ? rules_.actions_per_round()
                               : 0);
      at.tree.free_spare_memory();
      if (at.tree.root().edge_count == 0) continue;
      active.push_back(&at);
      if (!kept) new_roots.push_back(&at.tree);
    }
    workers_[0].evaluate_roots(new_roots);
    if constexpr (Rules::kMostSeats == 2) {
      for (Slot* const at : active)
        at->has_wipe_outs = searches_ && options_.tree.proofs && at->tree.rule_out_wipe_outs(options_.tree);
    }
    return active;
  }

  // How many simulations a slot's next wave has; 0 when its search is complete.
  [[nodiscard]] int wave_size(const Slot& at, double elapsed) const {
    constexpr int kLargestWave = 16'384;
    const Node& root = at.tree.root();
    if (root.solved()) return 0;
    if (at.simulations == 0) return 1;
    if (interrupt_.raised() || root.visits >= 2 * kLargestTree) return 0;
    double left =
        options_.seconds > 0 ? 1.0 * kLargestTree - root.visits : options_.simulations - at.simulations;
    if (at.seconds > 0) {  // half of what the pace so far would fit in, so as not to overrun
      const double pace = std::min(at.simulations / elapsed, 1e9);
      left = std::min({left, (at.seconds - elapsed) * pace / 2, 4.0 * at.simulations});
    }
    const double bytes_per_simulation = at.tree.bytes() / (root.visits + 1);
    left = std::min(left, (bytes_per_slot() - at.tree.bytes()) / bytes_per_simulation);
    const double wave = std::clamp<double>(options_.wave * root.visits, 1, kLargestWave);
    return static_cast<int>(std::clamp(left, 0.0, wave));
  }

  void run_wave(const std::vector<Slot*>& active, double elapsed) {
    constexpr int kSimulationsPerThread = 32;  // fewer are not worth waking a thread for

    jobs_.clear();
    int total = 0;
    for (Slot* const at : active) {
      const int simulations = std::max(1, wave_size(*at, elapsed));
      at->wave.distribute(at->tree.root(), simulations, options_.tree);
      at->simulations += simulations;
      total += simulations;
      for (const SubtreeTask& task : at->wave.tasks()) jobs_.push_back({&at->tree, task});
    }
    // The longest first, so that batches stay full and the threads end together.
    std::ranges::sort(jobs_, std::ranges::greater(), [](const Job& job) { return job.task.simulations; });
    const int threads = std::clamp(total / kSimulationsPerThread, 1, pool_.size());
    const int width = std::clamp(total / threads / jobs_[0].task.simulations, 1, widest_batch_);
    std::atomic<std::size_t> next = 0;
    pool_.run(threads, [&](int /*task*/, int thread) { workers_[thread].run(jobs_, next, width); });
    for (Slot* const at : active) at->wave.collect(options_.tree);
  }

  Analysis answer(const Searcher::Request& request) {
    Slot& at = slot(request.slot);
    Analysis analysis = read_tree(rules_, at.tree.root(), request.position.to_move(), searches_, scale_);
    analysis.simulations = at.simulations;
    if (!analysis.policy.empty()) analysis.move = finish_move(at.tree);
    return analysis;
  }

  // Takes the best action until the move is whole. Where the search did not go, the network alone decides.
  Move finish_move(Tree<Rules>& tree) {
    while (true) {
      const typename Rules::State state = tree.state(tree.root());
      const int action = tree.move(tree.root(), best_edge(tree.root(), scale_));
      if (const std::optional<Move> move = rules_.completed_move(state, action)) return *move;
      if (!tree.set_root(rules_.play(state, action), 1))
        workers_[0].evaluate_roots(std::array{&std::as_const(tree)});
      tree.free_spare_memory();
    }
  }

  Rules rules_;
  model::ValueScale scale_;
  PlayOptions options_;
  bool searches_;
  int widest_batch_;
  const Interrupt& interrupt_;
  ThreadPool pool_;
  std::deque<SubtreeWorker<Rules>> workers_;
  std::deque<Slot> slots_;
  std::vector<Job> jobs_;
};

}  // namespace

Searcher::Searcher(const model::Model& model, const PlayOptions& options, int threads,
                   const Interrupt& interrupt)
    : impl_(with_rules(model.game, [&]<class Rules>(const Rules&) -> std::unique_ptr<Impl> {
        return std::make_unique<SearcherFor<Rules>>(model, options, threads, interrupt);
      })) {}

Searcher::~Searcher() = default;

int Searcher::slots() const { return impl_->slots; }

std::vector<Analysis> Searcher::search(std::span<const Request> requests) { return impl_->search(requests); }

void Searcher::forget(int slot) { impl_->forget(slot); }

}  // namespace outflank::mcts
