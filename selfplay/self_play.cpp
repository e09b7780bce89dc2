#include "selfplay/self_play.h"

#include <algorithm>
#include <future>

#include "rules/variants.h"
#include "selfplay/opening.h"
#include "selfplay/reanalysis.h"
#include "selfplay/saved_games.h"
#include "selfplay/worker.h"

namespace outflank::selfplay {
namespace {

template <class Rules>
class SelfPlayFor final : public SelfPlay {
 public:
  SelfPlayFor(const Game& game, const model::ValueScale& scale, const mcts::SearchOptions& search,
              const SelfPlayOptions& options, Random random, ThreadPool& pool, Ranks& ranks)
      : rules_(game), standard_start_(game), options_(options), random_(random), pool_(pool), ranks_(ranks) {
    round_.examples = model::no_examples(game);
    for (int thread = 0; thread < pool.size(); ++thread) {
      workers_.push_back(std::make_unique<Worker<Rules>>(game, scale, search, options));
    }
  }

  void set_openings(std::vector<Transcript> openings) override { openings_ = std::move(openings); }

  const Round& play(const model::EvaluatorFactory& evaluators, const Plan& plan,
                    const std::function<void()>& meanwhile, const Interrupt& interrupt) override {
    others_ = {};
    start_games(plan.game_limit);
    auto playing = std::async(meanwhile ? std::launch::async : std::launch::deferred,
                              [&] { return play_on(games_, evaluators, plan, interrupt, &before_round_); });
    if (meanwhile) meanwhile();
    const std::optional<std::int64_t> simulations = playing.get();
    round_.simulations = simulations.value_or(0);
    round_.abandoned = std::ranges::max(ranks_.all_gather_one<int>(!simulations)) != 0;
    if (round_.abandoned) {
      undo_round();
    } else {
      take_finished_games();
      if (ranks_.count() > 1) round_.all_gather(ranks_);
    }
    return round_;
  }

  void reanalyse(const model::EvaluatorFactory& evaluators, const Plan& plan, Random random,
                 model::Examples& examples) override {
    if constexpr (Rules::kTraits.has_solver) {
      auto& list = std::get<std::vector<model::Example<Rules>>>(examples);
      Games games;
      for (const auto& example : list) games.push_back(game_from(rules_, example, random.fork(games.size())));
      play_on(games, evaluators, {1, plan.simulations, 0, plan.batches_in_flight}, Interrupt(), nullptr);
      for (std::size_t index = 0; index < list.size(); ++index)
        take_new_targets(list[index], games[index].plies.front().example, options_,
                         rules_.size() * rules_.size());
      if (ranks_.count() > 1) list = ranks_.all_gather<model::Example<Rules>>(list);
    }
  }

  [[nodiscard]] TensorFile save() const override {
    SavedGames<Rules> all = own_games();
    all.add(others_);
    TensorFile file = all.to_file();
    file.tensors["started"] = Tensor::from_rows<std::int64_t>({&started_, 1});
    return file;
  }

  void load(const TensorFile& saved) override {
    SavedGames<Rules>::require(saved.tensors.contains("started") &&
                               saved.tensors.at("started").bytes.size() == sizeof started_);
    games_ = SavedGames<Rules>::read(saved, rules_, standard_start_);
    started_ = saved.tensors.at("started").as<std::int64_t>()[0];
  }

  void gather() override {
    others_ = ranks_.is_leader() ? SavedGames<Rules>() : own_games();
    others_.gather(ranks_);
  }

  void deal() override {
    TensorFile all = save();
    broadcast_tensors(all, ranks_);
    load(all);
    const std::span own = part_of(games_, ranks_.rank(), ranks_.count());
    games_ = Games(std::make_move_iterator(own.begin()), std::make_move_iterator(own.end()));
  }

 private:
  using Games = std::vector<SelfPlayGame<Rules>>;

  // One of `parts` runs of nearly equal length.
  static std::span<SelfPlayGame<Rules>> part_of(std::span<SelfPlayGame<Rules>> games, std::size_t part,
                                                std::size_t parts) {
    return {games.begin() + games.size() * part / parts, games.begin() + games.size() * (part + 1) / parts};
  }

  [[nodiscard]] SavedGames<Rules> own_games() const {
    SavedGames<Rules> saved;
    for (const SelfPlayGame<Rules>& game : games_) saved.add(game);
    return saved;
  }

  // The ranks take the next numbers in turn, as many as each has room for.
  void start_games(std::int64_t limit) {
    const std::int64_t under_way = std::ssize(games_);
    const std::vector<std::int64_t> rooms = ranks_.all_gather_one(
        std::max<std::int64_t>(0, pool_.size() * options_.games_per_thread - under_way));
    for (int rank = 0; rank < ranks_.count(); ++rank) {
      const std::int64_t count =
          limit == 0 ? rooms[rank] : std::clamp<std::int64_t>(limit - started_, 0, rooms[rank]);
      for (std::int64_t index = 0; rank == ranks_.rank() && index < count; ++index)
        games_.emplace_back(rules_, standard_start_, random_.fork(started_ + index));
      started_ += count;
    }
    pool_.run(pool_.size(), [&](int task, int /*thread*/) {
      for (SelfPlayGame<Rules>& game : part_of(std::span(games_).subspan(under_way), task, pool_.size())) {
        game.plies.reserve(rules_.size() * rules_.size());
        game.moves.reserve(game.plies.capacity());
        play_opening(game, rules_, options_, openings_);
      }
    });
  }

  // A task is as many games as one thread has in its batches at once. `before` gets a copy of each task's.
  // Returns the positions evaluated, or nothing if it was interrupted.
  std::optional<std::int64_t> play_on(Games& all, const model::EvaluatorFactory& evaluators, const Plan& plan,
                                      const Interrupt& interrupt, std::vector<Games>* before) {
    const std::size_t threads = pool_.size();
    const std::size_t at_once = threads * options_.batch_size * plan.batches_in_flight;
    const std::size_t tasks = threads * ((all.size() + at_once - 1) / at_once);
    std::vector<std::vector<std::unique_ptr<model::Evaluator>>> own(threads);
    std::atomic<std::int64_t> simulations = 0;
    std::atomic<bool> abandoned = false;
    if (before != nullptr) before->resize(tasks);
    pool_.run(static_cast<int>(tasks), [&](int task, int thread) {
      if (own[thread].empty()) workers_[thread]->begin_round(interrupt);
      while (own[thread].size() < plan.batches_in_flight) own[thread].push_back(evaluators());
      const std::span games = part_of(all, task, tasks);
      if (before != nullptr) (*before)[task].assign(games.begin(), games.end());
      const auto evaluated = workers_[thread]->play(games, own[thread], plan.moves, plan.simulations);
      simulations += evaluated.value_or(0);
      if (!evaluated) abandoned = true;
    });
    return abandoned ? std::nullopt : std::optional(simulations.load());
  }

  void undo_round() {
    games_.clear();
    for (const Games& games : before_round_) games_.insert(games_.end(), games.begin(), games.end());
    round_ = {std::vector<model::Example<Rules>>(), {}, 0, true};
  }

  // The round's arrays are reused and filled by all threads, since their size grows with the threads.
  void take_finished_games() {
    std::vector<SelfPlayGame<Rules>*> finished;
    std::vector<std::size_t> first_example = {0};
    for (SelfPlayGame<Rules>& game : games_) {
      if (!game.state.is_over()) continue;
      finished.push_back(&game);
      first_example.push_back(first_example.back() + game.searched_plies);
    }
    auto& examples = std::get<std::vector<model::Example<Rules>>>(round_.examples);
    examples.resize(first_example.back());
    round_.games.resize(finished.size(), {standard_start_});
    const std::size_t threads = pool_.size();
    pool_.run(pool_.size(), [&](int task, int /*thread*/) {
      const std::size_t last = finished.size() * (task + 1) / threads;
      for (std::size_t index = finished.size() * task / threads; index < last; ++index) {
        round_.games[index] = {finished[index]->start, std::move(finished[index]->moves)};
        std::size_t next = first_example[index];
        for (const Ply<Rules>& ply : std::exchange(finished[index]->plies, {})) {
          if (ply.was_searched()) examples[next++] = ply.example;
        }
      }
    });
    std::erase_if(games_, [](const SelfPlayGame<Rules>& game) { return game.state.is_over(); });
  }

  Rules rules_;
  Position standard_start_;
  SelfPlayOptions options_;
  Random random_;
  ThreadPool& pool_;
  Ranks& ranks_;
  std::vector<Transcript> openings_;
  std::vector<std::unique_ptr<Worker<Rules>>> workers_;
  Games games_;                      // by number
  std::vector<Games> before_round_;  // a copy of each task's games, from which a round is undone
  SavedGames<Rules> others_;         // the other ranks' games, from gather() until the next round
  std::int64_t started_ = 0;
  Round round_;
};

}  // namespace

std::unique_ptr<SelfPlay> SelfPlay::create(const Game& game, const model::ValueScale& scale,
                                           const mcts::SearchOptions& search, const SelfPlayOptions& options,
                                           Random random, ThreadPool& pool, Ranks& ranks) {
  return with_rules(game, [&]<class Rules>(const Rules&) -> std::unique_ptr<SelfPlay> {
    return std::make_unique<SelfPlayFor<Rules>>(game, scale, search, options, random, pool, ranks);
  });
}

}  // namespace outflank::selfplay
