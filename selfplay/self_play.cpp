#include "selfplay/self_play.h"

#include "common/error.h"
#include "rules/variants.h"
#include "selfplay/worker.h"

namespace outflank {
namespace {

template <class Rules>
class SelfPlayFor final : public SelfPlay {
 public:
  using Bits = typename Rules::Bits;

  SelfPlayFor(const Game& game, float margin_weight, const SearchOptions& search,
              const SelfPlayOptions& options, Random random, ThreadPool& pool)
      : rules_(game), options_(options), random_(random), pool_(pool) {
    for (int thread = 0; thread < pool.size(); ++thread) {
      workers_.push_back(
          std::make_unique<Worker<Rules>>(game, Outcome{game.squares(), margin_weight}, search, options));
    }
  }

  Round play(const EvaluatorFactory& evaluators, const Plan& plan) override {
    start_games(plan.game_limit);
    const std::size_t threads = pool_.size();
    const std::size_t batches =
        threads * ((games_.size() + threads * options_.batch_size - 1) / (threads * options_.batch_size));
    std::vector<std::unique_ptr<Evaluator>> own(threads);
    std::atomic<std::int64_t> simulations = 0;
    pool_.run(static_cast<int>(batches), [&](int batch, int thread) {
      if (!own[thread]) own[thread] = evaluators();
      const std::span games(games_.begin() + games_.size() * batch / batches,
                            games_.begin() + games_.size() * (batch + 1) / batches);
      simulations += workers_[thread]->play(games, *own[thread], plan.moves, plan.simulations);
    });
    Round round = take_finished_games();
    round.simulations = simulations;
    return round;
  }

  [[nodiscard]] TensorFile save() const override {
    std::vector<SavedGame> games;
    std::vector<Ply<Rules>> plies;
    for (const SelfPlayGame<Rules>& game : games_) {
      games.push_back({game.random.state(), game.plies.size()});
      plies.insert(plies.end(), game.plies.begin(), game.plies.end());
    }
    return {{{"games", Tensor::from_rows<SavedGame>(games)},
             {"plies", Tensor::from_rows<Ply<Rules>>(plies)},
             {"started", Tensor::from_rows<std::int64_t>({&started_, 1})}}};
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

  void start_games(std::int64_t limit) {
    while (std::ssize(games_) < pool_.size() * options_.games_per_thread &&
           (limit == 0 || started_ < limit)) {
      SelfPlayGame<Rules>& game = games_.emplace_back(rules_, random_.fork(started_++));
      game.plies.reserve(rules_.size() * rules_.size());
      game.moves.reserve(game.plies.capacity());
      const std::size_t opening = game.random.below(options_.random_plies + 1);
      while (game.plies.size() < opening && !game.state.is_over()) game.play_random_move(rules_);
    }
  }

  Round take_finished_games() {
    std::vector<Example<Rules>> examples;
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
  std::vector<std::unique_ptr<Worker<Rules>>> workers_;
  std::vector<SelfPlayGame<Rules>> games_;  // by number
  std::int64_t started_ = 0;
};

}  // namespace

std::unique_ptr<SelfPlay> SelfPlay::create(const Game& game, float margin_weight, const SearchOptions& search,
                                           const SelfPlayOptions& options, Random random, ThreadPool& pool) {
  return with_rules(game, [&]<class Rules>(const Rules&) -> std::unique_ptr<SelfPlay> {
    return std::make_unique<SelfPlayFor<Rules>>(game, margin_weight, search, options, random, pool);
  });
}

}  // namespace outflank
