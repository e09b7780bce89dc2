#include "mcts/thinker.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "common/settings.h"
#include "common/stopwatch.h"
#include "common/thread_pool.h"
#include "mcts/analysis.h"
#include "mcts/search_options.h"
#include "mcts/share_worker.h"
#include "rules/variants.h"

namespace outflank {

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
}

class Thinker::Layout {
 public:
  virtual ~Layout() = default;
  virtual std::vector<Analysis> think(std::span<const Question> questions) = 0;
  virtual void forget(int table) = 0;

  int tables = 1;
};

namespace {

template <class Rules>
class ThinkerFor final : public Thinker::Layout {
 public:
  ThinkerFor(const Model& model, const PlayOptions& options, int threads, const Interrupt& interrupt)
      : rules_(model.game),
        outcome_{model.game.squares(), model.margin_weight},
        options_(options),
        searches_(options.simulations > 0 || options.seconds > 0),
        widest_batch_(model.widest_batch),
        interrupt_(interrupt),
        pool_(threads) {
    const EvaluatorFactory& factory = searches_ && options.quantised ? model.fast : model.exact;
    if (!searches_) options_.tree.policy_temperature = 1;
    for (int thread = 0; thread < threads; ++thread)
      workers_.emplace_back(model.game, options_.tree, factory(), thread);
    if (options.seconds == 0)
      tables = std::clamp(250 * widest_batch_ / (options.simulations + 1), 1, widest_batch_);
  }

  std::vector<Analysis> think(std::span<const Thinker::Question> questions) override {
    const Stopwatch stopwatch;
    std::vector<Table*> active = set_roots(questions);
    for (double elapsed = 0; searches_; elapsed = stopwatch.seconds()) {
      std::erase_if(active, [&](const Table* table) { return wave_size(*table, elapsed) == 0; });
      if (active.empty()) break;
      run_wave(active, elapsed);
    }
    std::vector<Analysis> answers;
    answers.reserve(questions.size());
    for (const Thinker::Question& question : questions) answers.push_back(answer(question));
    return answers;
  }

  void forget(int number) override { table(number).tree.clear(); }

 private:
  struct Table {
    Tree<Rules> tree;
    Wave wave;
    int simulations = 0;     // for this move
    bool is_marked = false;  // see Tree::rule_out_wipe_outs()
  };
  using Job = typename ShareWorker<Rules>::Job;

  Table& table(int number) {
    while (tables_.size() <= number) tables_.push_back({Tree<Rules>(rules_, outcome_, pool_.size())});
    return tables_[number];
  }

  std::vector<Table*> set_roots(std::span<const Thinker::Question> questions) {
    std::vector<Table*> active;
    std::vector<const Tree<Rules>*> new_roots;
    for (const Thinker::Question& question : questions) {
      Table& at = table(question.table);
      at.simulations = 0;
      const bool kept = at.tree.set_root(
          rules_.state(question.position),
          options_.reuse_tree && searches_ && !std::exchange(at.is_marked, false) ? rules_.actions_per_round()
                                                                                  : 0);
      if (at.tree.root().edge_count == 0) continue;
      active.push_back(&at);
      if (!kept) new_roots.push_back(&at.tree);
    }
    workers_[0].evaluate_roots(new_roots);
    if constexpr (Rules::kMostSeats == 2) {
      for (Table* const at : active) at->is_marked = searches_ && at->tree.rule_out_wipe_outs(options_.tree);
    }
    return active;
  }

  // How many simulations a table's next wave has; 0 when its search is complete.
  [[nodiscard]] int wave_size(const Table& at, double elapsed) const {
    constexpr int kLargestWave = 16'384;
    const Node& root = at.tree.root();
    if (root.solved()) return 0;
    if (at.simulations == 0) return 1;
    if (interrupt_.raised() || root.visits >= 2 * kLargestTree) return 0;
    double left = options_.simulations - at.simulations;
    if (options_.seconds > 0) {  // half of what the pace so far would fit in, so as not to overrun
      const double pace = std::min(at.simulations / elapsed, 1e9);
      left = std::min(
          {(options_.seconds - elapsed) * pace / 2, 4.0 * at.simulations, 1.0 * kLargestTree - root.visits});
    }
    const double wave = std::clamp<double>(options_.wave * root.visits, 1, kLargestWave);
    return static_cast<int>(std::clamp(left, 0.0, wave));
  }

  void run_wave(const std::vector<Table*>& active, double elapsed) {
    constexpr int kSimulationsPerThread = 32;  // fewer are not worth waking a thread for

    jobs_.clear();
    int total = 0;
    for (Table* const at : active) {
      const int simulations = std::max(1, wave_size(*at, elapsed));
      at->wave.deal(at->tree.root(), simulations, options_.tree);
      at->simulations += simulations;
      total += simulations;
      for (const Share& share : at->wave.shares()) jobs_.push_back({&at->tree, share});
    }
    // The longest first, so that batches stay full and the threads end together.
    std::ranges::sort(jobs_, std::ranges::greater(), [](const Job& job) { return job.share.simulations; });
    const int threads = std::clamp(total / kSimulationsPerThread, 1, pool_.size());
    const int width = std::clamp(total / threads / jobs_[0].share.simulations, 1, widest_batch_);
    std::atomic<std::size_t> next = 0;
    pool_.run(threads, [&](int /*task*/, int thread) { workers_[thread].run(jobs_, next, width); });
    for (Table* const at : active) at->wave.collect(options_.tree);
  }

  Analysis answer(const Thinker::Question& question) {
    Table& at = table(question.table);
    Analysis analysis = read_tree(rules_, at.tree.root(), question.position.to_move(), searches_);
    analysis.simulations = at.simulations;
    if (!analysis.policy.empty()) analysis.move = finish_move(at.tree);
    return analysis;
  }

  // Takes the best action until the move is whole. Where the search did not go, the network alone decides.
  Move finish_move(Tree<Rules>& tree) {
    while (true) {
      const typename Rules::State state = tree.state(tree.root());
      const int action = tree.move(tree.root(), best_edge(tree.root()));
      if (const std::optional<Move> move = rules_.completed_move(state, action)) return *move;
      if (!tree.set_root(rules_.play(state, action), 1))
        workers_[0].evaluate_roots(std::array{&std::as_const(tree)});
    }
  }

  Rules rules_;
  Outcome outcome_;
  PlayOptions options_;
  bool searches_;
  int widest_batch_;
  const Interrupt& interrupt_;
  ThreadPool pool_;
  std::deque<ShareWorker<Rules>> workers_;
  std::deque<Table> tables_;
  std::vector<Job> jobs_;
};

}  // namespace

Thinker::Thinker(const Model& model, const PlayOptions& options, int threads, const Interrupt& interrupt)
    : layout_(with_rules(model.game, [&]<class Rules>(const Rules&) -> std::unique_ptr<Layout> {
        return std::make_unique<ThinkerFor<Rules>>(model, options, threads, interrupt);
      })) {}

Thinker::~Thinker() = default;

int Thinker::tables() const { return layout_->tables; }

std::vector<Analysis> Thinker::think(std::span<const Question> questions) {
  return layout_->think(questions);
}

void Thinker::forget(int table) { layout_->forget(table); }

}  // namespace outflank
