#include "selfplay/self_play.h"

#include <future>

#include "common/error.h"
#include "rules/variants.h"
#include "selfplay/worker.h"

namespace outflank::selfplay {
namespace {

template <class Rules>
class SelfPlayFor final : public SelfPlay {
 public:
  using Bits = typename Rules::Bits;

  SelfPlayFor(const Game& game, float margin_weight, const mcts::SearchOptions& search,
              const SelfPlayOptions& options, Random random, ThreadPool& pool, Ranks& ranks)
      : rules_(game), options_(options), random_(random), pool_(pool), ranks_(ranks) {
    for (int thread = 0; thread < pool.size(); ++thread) {
      workers_.push_back(std::make_unique<Worker<Rules>>(game, mcts::Outcome{game.squares(), margin_weight},
                                                         search, options));
    }
  }

  Round play(const model::EvaluatorFactory& evaluators, const Plan& plan,
             const std::function<void()>& meanwhile) override {
    others_ = {};
    start_games(plan.game_limit);
    auto playing = std::async(meanwhile ? std::launch::async : std::launch::deferred,
                              [&] { return play_on(evaluators, plan); });
    if (meanwhile) meanwhile();
    const std::int64_t simulations = playing.get();
    Round round = take_finished_games();
    round.simulations = simulations;
    if (ranks_.count() > 1) round.all_gather(ranks_);
    return round;
  }

  [[nodiscard]] TensorFile save() const override {
    const Saved all = with_own_games(others_);
    return {{{"games", Tensor::from_rows<SavedGame>(all.games)},
             {"plies", Tensor::from_rows<Ply<Rules>>(all.plies)},
             {"started", Tensor::from_rows<std::int64_t>({&started_, 1})}}};
  }

  void gather() override {
    const Saved sent = ranks_.is_leader() ? Saved() : with_own_games({});
    others_ = {ranks_.gather<SavedGame>(sent.games), ranks_.gather<Ply<Rules>>(sent.plies)};
  }

  void deal() override {
    TensorFile all = save();
    broadcast_tensors(all, ranks_);
    load(all);
    const auto boundary = [&](int rank) { return games_.begin() + games_.size() * rank / ranks_.count(); };
    games_ = {std::make_move_iterator(boundary(ranks_.rank())),
              std::make_move_iterator(boundary(ranks_.rank() + 1))};
  }

  void load(const TensorFile& saved) override {
    const auto require = [](bool condition) {
      if (!condition) throw InputError("the unfinished games are damaged");
    };
    for (const char* const name : {"games", "plies", "started"}) require(saved.tensors.contains(name));
    require(saved.tensors.at("started").bytes.size() == sizeof started_);
    started_ = saved.tensors.at("started").as<std::int64_t>()[0];
    auto plies = saved.tensors.at("plies").as<Ply<Rules>>();
    const Bits area = board_area<Bits>(rules_.size());
    games_.clear();
    for (const SavedGame& entry : saved.tensors.at("games").as<SavedGame>()) {
      require(entry.plies <= plies.size());
      SelfPlayGame<Rules>& game = games_.emplace_back(rules_, Random(entry.random));
      for (const Ply<Rules>& ply : plies.first(entry.plies)) {
        require(ply.move >= 0 && ply.move < 64 * kWords<Bits> && contains(game.state.legal, ply.move));
        require(ply.searched == 0 ||
                (ply.mover == game.state.to_move && ply.example.is_sound(area, rules_.size())));
        game.play(rules_, ply);
      }
      plies = plies.subspan(entry.plies);
    }
  }

 private:
  struct SavedGame {
    std::uint64_t random;
    std::uint64_t plies;
  };

  struct Saved {
    std::vector<SavedGame> games;
    std::vector<Ply<Rules>> plies;
  };

  [[nodiscard]] Saved with_own_games(const Saved& others) const {
    Saved all;
    for (const SelfPlayGame<Rules>& game : games_) {
      all.games.push_back({game.random.state(), game.plies.size()});
      all.plies.insert(all.plies.end(), game.plies.begin(), game.plies.end());
    }
    all.games.insert(all.games.end(), others.games.begin(), others.games.end());
    all.plies.insert(all.plies.end(), others.plies.begin(), others.plies.end());
    return all;
  }

  std::int64_t play_on(const model::EvaluatorFactory& evaluators, const Plan& plan) {
    const std::size_t threads = pool_.size();
    const std::size_t at_once = threads * options_.batch_size * plan.batches_in_flight;
    const std::size_t tasks = threads * ((games_.size() + at_once - 1) / at_once);
    std::vector<std::vector<std::unique_ptr<model::Evaluator>>> own(threads);
    std::atomic<std::int64_t> simulations = 0;
    pool_.run(static_cast<int>(tasks), [&](int task, int thread) {
      while (own[thread].size() < plan.batches_in_flight) own[thread].push_back(evaluators());
      const std::span games(games_.begin() + games_.size() * task / tasks,
                            games_.begin() + games_.size() * (task + 1) / tasks);
      simulations += workers_[thread]->play(games, own[thread], plan.moves, plan.simulations);
    });
    return simulations;
  }

  // The ranks take the next numbers in turn, as many as each has room for.
  void start_games(std::int64_t limit) {
    const std::vector<std::int64_t> rooms = ranks_.all_gather_one(
        std::max<std::int64_t>(0, pool_.size() * options_.games_per_thread - std::ssize(games_)));
    for (int rank = 0; rank < ranks_.count(); ++rank) {
      const std::int64_t count =
          limit == 0 ? rooms[rank] : std::clamp<std::int64_t>(limit - started_, 0, rooms[rank]);
      if (rank == ranks_.rank()) start_own_games(started_, count);
      started_ += count;
    }
  }

  void start_own_games(std::int64_t first, std::int64_t count) {
    for (std::int64_t number = first; number < first + count; ++number) {
      SelfPlayGame<Rules>& game = games_.emplace_back(rules_, random_.fork(number));
      game.plies.reserve(rules_.size() * rules_.size());
      game.moves.reserve(game.plies.capacity());
      const std::size_t opening = game.random.below(options_.random_plies + 1);
      while (game.plies.size() < opening && !game.state.is_over()) game.play_random_move(rules_);
    }
  }

  Round take_finished_games() {
    std::vector<model::Example<Rules>> examples;
    std::vector<std::vector<Move>> finished;
    for (const SelfPlayGame<Rules>& game : games_) {
      if (!game.state.is_over()) continue;
      finished.push_back(game.moves);
      for (const Ply<Rules>& ply : game.plies) {
        if (ply.searched != 0) examples.push_back(ply.example);
      }
    }
    std::erase_if(games_, [](const SelfPlayGame<Rules>& game) { return game.state.is_over(); });
    return {std::move(examples), std::move(finished)};
  }

  Rules rules_;
  SelfPlayOptions options_;
  Random random_;
  ThreadPool& pool_;
  Ranks& ranks_;
  std::vector<std::unique_ptr<Worker<Rules>>> workers_;
  std::vector<SelfPlayGame<Rules>> games_;  // by number
  Saved others_;                            // from gather() until the next round
  std::int64_t started_ = 0;
};

}  // namespace

std::unique_ptr<SelfPlay> SelfPlay::create(const Game& game, float margin_weight,
                                           const mcts::SearchOptions& search, const SelfPlayOptions& options,
                                           Random random, ThreadPool& pool, Ranks& ranks) {
  return with_rules(game, [&]<class Rules>(const Rules&) -> std::unique_ptr<SelfPlay> {
    return std::make_unique<SelfPlayFor<Rules>>(game, margin_weight, search, options, random, pool, ranks);
  });
}

}  // namespace outflank::selfplay
