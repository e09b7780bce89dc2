#include "engine/players/built_in.h"

#include "alphabeta/solver/solver.h"
#include "common/random.h"

namespace outflank::engine {
namespace {

Decision any_of(const std::vector<Move>& moves, std::uint64_t seed) {
  return {{.move = moves[Random(seed).below(moves.size())]}};
}

class RandomPlayer : public SerialPlayer {
  Decision choose(const LiveGame& game, std::uint64_t seed) override {
    return any_of(game.position().legal_moves(), seed);
  }
};

class GreedyPlayer : public SerialPlayer {
  Decision choose(const LiveGame& game, std::uint64_t seed) override {
    const Position& position = game.position();
    std::vector<Move> best;
    int most = 0;
    for (const Move move : position.legal_moves()) {
      const int discs = position.after(move).discs(position.to_move());
      if (discs < most) continue;
      if (discs > most) best.clear();
      most = discs;
      best.push_back(move);
    }
    return any_of(best, seed);
  }
};

class AlphaBetaPlayer : public SerialPlayer {
 public:
  explicit AlphaBetaPlayer(const alphabeta::BaselineOptions& options) : baseline_(options) {}

 private:
  Decision choose(const LiveGame& game, std::uint64_t /*seed*/) override {
    const alphabeta::BaselineChoice choice = baseline_.choose(game.position());
    return choice.exact ? exact_decision(choice.move, static_cast<int>(choice.score))
                        : estimated_decision(choice.move, choice.score);
  }

  alphabeta::Baseline baseline_;
};

class PerfectPlayer : public SerialPlayer {
 public:
  PerfectPlayer(int threads, const Interrupt& interrupt)
      : solver_({.threads = threads, .interrupt = &interrupt}) {}

 private:
  Decision choose(const LiveGame& game, std::uint64_t /*seed*/) override {
    try {
      const alphabeta::Solution solution = solver_.solve(game.position());
      return exact_decision(solution.move, solution.score);
    } catch (const alphabeta::SolveInterrupted&) {
      throw Interrupted();
    }
  }

  alphabeta::Solver solver_;
};

class ModelPlayer : public Player {
 public:
  ModelPlayer(const model::Model& model, const mcts::PlayOptions& options, int solve_empties, int threads,
              const Interrupt& interrupt)
      : searcher_(model, options, threads, interrupt),
        solve_empties_(solve_empties),
        perfect_(solve_empties > 0 ? perfect_player(threads, interrupt) : nullptr) {}

  std::vector<Decision> decide(std::span<const Turn> turns) override {
    std::vector<Decision> decisions(turns.size());
    std::vector<mcts::Searcher::Request> requests;
    std::vector<int> askers;
    for (int i = 0; i < turns.size(); ++i) {
      const auto& [game, slot, seed] = turns[i];
      if (perfect_ && game->position().empties() <= solve_empties_) {
        decisions[i] = perfect_->decide_one(*game, seed);
      } else {
        requests.push_back({game->position(), slot, seed});
        askers.push_back(i);
      }
    }
    std::vector<mcts::Analysis> answers = searcher_.search(requests);
    for (int i = 0; i < answers.size(); ++i) decisions[askers[i]] = {std::move(answers[i])};
    return decisions;
  }

  [[nodiscard]] int slots() const override { return searcher_.slots(); }
  void new_game(int slot) override { searcher_.forget(slot); }

 private:
  mcts::Searcher searcher_;
  int solve_empties_;
  std::unique_ptr<Player> perfect_;
};

}  // namespace

std::unique_ptr<Player> random_player() { return std::make_unique<RandomPlayer>(); }

std::unique_ptr<Player> greedy_player() { return std::make_unique<GreedyPlayer>(); }

std::unique_ptr<Player> alphabeta_player(alphabeta::BaselineOptions options, const Interrupt& interrupt) {
  options.interrupt = &interrupt;
  return std::make_unique<AlphaBetaPlayer>(options);
}

std::unique_ptr<Player> perfect_player(int threads, const Interrupt& interrupt) {
  return std::make_unique<PerfectPlayer>(threads, interrupt);
}

std::unique_ptr<Player> model_player(const model::Model& model, const mcts::PlayOptions& options,
                                     int solve_empties, int threads, const Interrupt& interrupt) {
  return std::make_unique<ModelPlayer>(model, options, solve_empties, threads, interrupt);
}

}  // namespace outflank::engine
