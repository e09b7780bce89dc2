#include "engine/analyst.h"

#include <algorithm>
#include <tuple>

namespace outflank::engine {
namespace {

constexpr std::size_t kPlayedOutPlies = 5;  // of a line that no search tree supplies

int exact_reach(const PlayerSpec& spec) {
  if (spec.kind == PlayerSpec::Kind::kPerfect) return kMaxSize * kMaxSize;
  return spec.kind == PlayerSpec::Kind::kAlphaBeta && !spec.is_on_clock() ? 2 * spec.baseline.depth
                                                                          : spec.solve_empties;
}

bool judges(const PlayerSpec& spec) {
  using enum PlayerSpec::Kind;
  return spec.kind != kRandom && spec.kind != kGreedy && spec.kind != kGtp;
}

std::vector<Move> with_passes(const Position& start, const std::vector<Move>& moves) {
  LiveGame game(start);
  for (const Move move : moves) {
    game.pass_if_forced();
    game.play(move);
  }
  return game.record().moves;
}

// By discs where there are any, since an exact value only says who wins.
auto merit(const Candidate& candidate) { return std::pair(candidate.discs, candidate.value); }

}  // namespace

Candidate candidate_of(const Decision& decision) { return {decision.move, decision.value, decision.discs}; }

Analyst::Analyst(const PlayerSpec& spec, const AnalystOptions& options, const Interrupt& interrupt)
    : spec_(spec),
      options_(options),
      interrupt_(interrupt),
      player_(spec.make(options.game, options.threads, interrupt)) {}

std::vector<Candidate> Analyst::best_moves(const LiveGame& game, const Decision& decision, int count) {
  const Position& position = game.position();
  if (position.is_over() || count == 0) return {};
  if (!can_weigh(position)) return {judges(spec_) ? candidate_of(decision) : Candidate{decision.move}};

  const bool exact = solves(position);
  std::vector<Candidate> moves;
  if (position.must_pass()) {
    moves = {weigh(game, kPass)};
  } else if (spec_.kind == PlayerSpec::Kind::kModel && !exact) {
    moves = from_tree(game, decision, count);
  } else {
    for (const Move move : position.legal_moves()) moves.push_back(weigh(game, move));
  }
  // The player's own choice leads, unless the solver knows better.
  std::ranges::stable_partition(moves,
                                [&](const Candidate& candidate) { return candidate.move == decision.move; });
  std::ranges::stable_sort(moves.begin() + (exact ? 0 : 1), moves.end(), std::greater(), merit);
  moves.resize(std::min<std::size_t>(moves.size(), count));
  for (Candidate& candidate : moves) lengthen(game, candidate);
  return moves;
}

std::optional<MoveLoss> Analyst::loss(const LiveGame& game, const Decision& decision, Move played) {
  const Position& position = game.position();
  if (!can_weigh(position)) return std::nullopt;
  // Both moves get a search of their own, since a tree spends little on a move that it does not like.
  const Move preferred = solves(position) ? solve(position).move : decision.move;
  const Candidate made = weigh(game, played);
  const Candidate other = preferred == played ? made : weigh(game, preferred);
  return MoveLoss{made, merit(other) > merit(made) ? other : made};
}

bool Analyst::solves(const Position& position) const {
  return position.traits().has_solver &&
         position.empties() <= std::max(options_.exact_empties, exact_reach(spec_));
}

// With three or more, only a model says what a position is worth to those who are not to move.
bool Analyst::can_weigh(const Position& position) const {
  return solves(position) || spec_.kind == PlayerSpec::Kind::kModel ||
         (judges(spec_) && position.players() == 2);
}

// The moves that the search, or the network alone, likes most.
std::vector<Candidate> Analyst::from_tree(const LiveGame& game, const Decision& decision, int count) {
  std::vector<mcts::Analysis::Choice> choices = decision.policy;
  std::ranges::stable_sort(choices, std::greater(), [&](const mcts::Analysis::Choice& choice) {
    return std::tuple(choice.move == move_square(decision.move), choice.probability, choice.value);
  });
  choices.resize(std::min<std::size_t>(choices.size(), count));
  std::vector<Candidate> moves;
  for (const mcts::Analysis::Choice& choice : choices) {
    const Move move = choice.move == move_square(decision.move) ? decision.move : choice.move;
    if (!choice.value) {
      moves.push_back(weigh(game, move));
    } else {  // the tree's line follows the bare square
      moves.push_back({.move = move, .value = choice.value});
      if (move == choice.move) moves.back().line = with_passes(game.position().after(move), choice.line);
    }
  }
  return moves;
}

// Judges a move by the position that it leads to.
Candidate Analyst::weigh(const LiveGame& game, Move move) {
  LiveGame next = game;
  next.play(move);
  if (solves(game.position())) {
    Candidate candidate = candidate_of(exact_decision(move, -solve(next.position()).score));
    candidate.exact = true;
    return candidate;
  }
  const Decision reply = reply_at(next);
  Candidate candidate{move, reply.values.empty() ? 0 - reply.value : reply.values[game.position().to_move()]};
  if (reply.discs && spec_.kind != PlayerSpec::Kind::kModel) candidate.discs = 0 - *reply.discs;
  if (!next.position().is_over()) candidate.line = {reply.move};
  return candidate;
}

// The solver's line runs to the end. A player without a tree plays a few moves on, unless each costs it time.
void Analyst::lengthen(LiveGame game, Candidate& candidate) {
  const bool has_tree = spec_.kind == PlayerSpec::Kind::kModel && spec_.search.simulations > 0;
  if (!candidate.exact && (has_tree || spec_.is_on_clock())) return;
  game.play(candidate.move);
  for (const Move move : candidate.line) game.play(move);
  while (!game.position().is_over() && (candidate.exact || candidate.line.size() < kPlayedOutPlies)) {
    candidate.line.push_back(candidate.exact ? solve(game.position()).move : reply_at(game).move);
    game.play(candidate.line.back());
  }
}

Decision Analyst::reply_at(const LiveGame& game) {
  if (spec_.kind == PlayerSpec::Kind::kAlphaBeta && !shallower_) {
    constexpr int kUsualMoves = 10;  // they share the time for one
    PlayerSpec spec = spec_;
    if (spec.baseline.depth > 1) --spec.baseline.depth;
    spec.baseline.seconds /= kUsualMoves;
    shallower_ = spec.make(options_.game, options_.threads, interrupt_);
  }
  Player& replier = shallower_ ? *shallower_ : *player_;
  const Turn turn{&game, 1, options_.seed};  // a side table, which leaves the game's own tree alone
  replier.new_game(turn.slot);
  return replier.decide({&turn, 1}).front();
}

alphabeta::Solution Analyst::solve(const Position& position) {
  if (!solver_)
    solver_.emplace(alphabeta::SolverOptions{
        .threads = options_.threads, .table_megabytes = 64, .interrupt = &interrupt_});
  try {
    return solver_->solve(position);
  } catch (const alphabeta::SolveInterrupted&) {
    throw Interrupted();
  }
}

}  // namespace outflank::engine
