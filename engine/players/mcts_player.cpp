#include "engine/players/mcts_player.h"

#include <algorithm>
#include <tuple>

#include "alphabeta/search/value_calibration.h"

namespace outflank::engine {
namespace {

std::vector<Move> with_passes(const Position& start, const std::vector<Move>& moves) {
  LiveGame game(start);
  for (const Move move : moves) {
    game.pass_if_forced();
    game.play(move);
  }
  return game.record().moves;
}

// The moves with most visits, or the highest priors. One that the search did not try has no value.
std::vector<Candidate> most_visited(const mcts::Analysis& analysis, const Position& position, int count) {
  if (count == 0 || position.is_over()) return {};
  if (position.must_pass()) return {Candidate{kPass}};
  std::vector<mcts::Analysis::Choice> choices = analysis.policy;
  std::ranges::stable_sort(choices, std::greater(), [&](const mcts::Analysis::Choice& choice) {
    return std::tuple(choice.move == move_square(analysis.move), choice.probability, choice.value);
  });
  choices.resize(std::min<std::size_t>(choices.size(), count));
  std::vector<Candidate> moves;
  for (const mcts::Analysis::Choice& choice : choices) {
    const Move move = choice.move == move_square(analysis.move) ? analysis.move : choice.move;
    moves.push_back({move, choice.value});
    // In Royal Reversi, the tree's line follows the bare square.
    if (move == choice.move) moves.back().line = with_passes(position.after(move), choice.line);
  }
  return moves;
}

class MctsPlayer : public Player {
 public:
  MctsPlayer(const model::Model& model, const mcts::PlayOptions& options, const PlayerContext& context)
      : searcher_(model, options, context.threads, context.interrupt),
        scale_(model.scale.follows_margin() ? alphabeta::true_scale(model) : model.scale) {}

  std::vector<Decision> decide(std::span<const Turn> turns) override {
    if (turns.empty()) return {};
    std::vector<mcts::Searcher::Request> requests;
    requests.reserve(turns.size());
    for (const Turn& turn : turns)
      requests.push_back({turn.game->position(), turn.slot, turn.seed, turn.time_limit(0)});
    std::vector<Decision> decisions;
    for (mcts::Analysis& analysis : searcher_.search(requests)) {
      const Turn& turn = turns[decisions.size()];
      Decision& decision = decisions.emplace_back(Decision{std::move(analysis)});
      decision.nodes = decision.simulations;
      decision.best = most_visited(decision, turn.game->position(), turn.lines);
      add_discs(decision, turn.game->position());
    }
    return decisions;
  }

  // The subtree of the opponent's move is kept for the next search.
  void ponder(const LiveGame& game) override { decide_one(game, 0); }

  [[nodiscard]] int slots() const override { return searcher_.slots(); }
  void new_game(int slot) override { searcher_.forget(slot); }

 private:
  // With more than two seats, a value that mixes in who won cannot be taken apart again.
  void add_discs(Decision& decision, const Position& position) const {
    if (!scale_.follows_margin() || (position.players() > 2 && scale_.margin_weight < 1)) return;
    decision.discs = position.is_over() ? position.margin(position.to_move())
                                        : scale_.discs(decision.value, position.empties());
    for (Candidate& candidate : decision.best) {
      if (candidate.value) candidate.discs = scale_.discs(*candidate.value, position.empties());
    }
  }

  mcts::Searcher searcher_;
  model::ValueScale scale_;
};

}  // namespace

std::unique_ptr<Player> mcts_player(const model::Model& model, const mcts::PlayOptions& options,
                                    const PlayerContext& context) {
  return std::make_unique<MctsPlayer>(model, options, context);
}

}  // namespace outflank::engine
