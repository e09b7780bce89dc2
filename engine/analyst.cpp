#include "engine/analyst.h"

#include <algorithm>

namespace outflank::engine {
namespace {

constexpr std::size_t kPlayedOutPlies = 5;  // of a line that no search supplies

// By discs where there are any, since an exact value only says who wins.
auto merit(const Candidate& candidate) { return std::pair(candidate.discs, candidate.value); }

std::vector<Move> moves_or_pass(const Position& position) {
  return position.must_pass() ? std::vector{kPass} : position.legal_moves();
}

}  // namespace

Analyst::Analyst(const PlayerSpec& spec, const AnalystOptions& options, const Interrupt& interrupt)
    : traits_(spec.traits()),
      replier_spec_(spec.replier()),
      options_(options),
      interrupt_(interrupt),
      player_(spec.make(options.game, options.threads, interrupt)) {}

std::vector<Candidate> Analyst::best_moves(const LiveGame& game, const Decision& decision, int count) {
  std::vector<Candidate> moves = ranked_moves(game, decision, count);
  if (can_evaluate(game.position())) {
    for (Candidate& candidate : moves) lengthen(game, candidate);
  }
  return moves;
}

std::vector<Candidate> Analyst::ranked_moves(const LiveGame& game, const Decision& decision, int count) {
  const Position& position = game.position();
  if (position.is_over() || count == 0) return {};
  if (!can_evaluate(position)) return {traits_.evaluates ? decision.choice() : Candidate{decision.move}};

  const bool exact = solves(position);
  const std::vector<Move> legal = moves_or_pass(position);
  std::vector<Candidate> moves = decision.best;
  const bool has_enough = moves.size() > 1 || moves.size() == std::min<std::size_t>(count, legal.size());
  if (!has_enough || (exact && !decision.exact)) {
    moves.clear();
    for (const Move move : legal) moves.push_back({move});
  }
  for (Candidate& candidate : moves) {
    if (!candidate.value) candidate = evaluate(game, candidate.move, decision.discs.has_value());
  }
  // The player's own choice leads, unless the solver knows better.
  std::ranges::stable_partition(moves,
                                [&](const Candidate& candidate) { return candidate.move == decision.move; });
  std::ranges::stable_sort(moves.begin() + (exact ? 0 : 1), moves.end(), std::greater(), merit);
  equalise_symmetric_moves(position, moves);
  moves.resize(std::min<std::size_t>(moves.size(), count));
  return moves;
}

std::optional<MoveLoss> Analyst::loss(const LiveGame& game, Move played, std::uint64_t seed) {
  const Position& position = game.position();
  if (!can_evaluate(position)) return std::nullopt;
  Decision decision;
  if (solves(position)) {
    decision.move = solve(position).move;
  } else {
    const int lines = traits_.ranks_moves ? static_cast<int>(moves_or_pass(position).size()) : 0;
    player_->new_game(0);
    decision = player_->decide_one({.game = &game, .seed = seed, .lines = lines});
    equalise_symmetric_moves(position, decision.best);
    if (traits_.ranks_moves) return judge_move(decision.best, played);
  }
  // Both moves get a search of their own, since a tree spends little on a move that it does not like.
  const Candidate made = evaluate(game, played, decision.discs.has_value());
  if (decision.move == played) return MoveLoss{made, made};
  Candidate other = evaluate(game, decision.move, decision.discs.has_value());
  if (merit(other) <= merit(made)) return MoveLoss{made, made};
  lengthen(game, other);
  return MoveLoss{made, other};
}

std::vector<book::ValuedMove> Analyst::value_every_move(const LiveGame& game) {
  const int count = static_cast<int>(game.position().legal_moves().size());
  Decision decision;
  decision.move = game.position().legal_moves().front();
  if (!solves(game.position())) {
    player_->new_game(0);
    // A tree spends little on a move that it does not like, so there each move gets a search of its own.
    decision =
        player_->decide_one({.game = &game, .seed = options_.seed, .lines = traits_.ranks_moves ? count : 0});
    if (decision.best.size() < count) decision.best.clear();
  }
  std::vector<book::ValuedMove> moves;
  for (const Candidate& candidate : ranked_moves(game, decision, count)) {
    moves.push_back({candidate.move, {candidate.margin(), candidate.exact}, decision.depth});
  }
  if (interrupt_.raised()) throw Interrupted();
  return moves;
}

bool Analyst::solves(const Position& position) const {
  return position.traits().has_solver &&
         position.empties() <= std::max(options_.exact_empties, traits_.exact_empties);
}

bool Analyst::can_evaluate(const Position& position) const {
  return solves(position) || traits_.evaluates_every_seat || (traits_.evaluates && position.players() == 2);
}

// Judges a move by the position that it leads to.
Candidate Analyst::evaluate(const LiveGame& game, Move move, bool in_discs) {
  LiveGame next = game;
  next.play(move);
  if (solves(game.position())) return Candidate::solved(move, -solve(next.position()).score);
  const Decision reply = reply_at(next);
  Candidate candidate{move, reply.values.empty() ? 0 - reply.value : reply.values[game.position().to_move()]};
  if (in_discs && reply.discs) candidate.discs = 0 - *reply.discs;
  if (next.position().is_over()) return candidate;
  if (!reply.best.empty() && traits_.gives_lines) candidate.line = reply.best.front().line;
  candidate.line.insert(candidate.line.begin(), reply.move);
  return candidate;
}

// The solver's line runs to the end. A player that gives none plays a few moves on, unless each costs it
// time.
void Analyst::lengthen(LiveGame game, Candidate& candidate) {
  const bool to_end = candidate.exact && solves(game.position());
  if (!to_end && (traits_.gives_lines || traits_.timed)) return;
  game.play(candidate.move);
  for (const Move move : candidate.line) game.play(move);
  while (!game.position().is_over() && (to_end || candidate.line.size() < kPlayedOutPlies)) {
    candidate.line.push_back(to_end ? solve(game.position()).move : reply_at(game).move);
    game.play(candidate.line.back());
  }
}

Decision Analyst::reply_at(const LiveGame& game) {
  if (replier_spec_ && !replier_) replier_ = replier_spec_->make(options_.game, options_.threads, interrupt_);
  Player& replier = replier_ ? *replier_ : *player_;
  // A second slot leaves the game's own tree alone.
  const Turn turn{.game = &game, .slot = 1, .seed = options_.seed, .lines = 1};
  replier.new_game(turn.slot);
  return replier.decide_one(turn);
}

alphabeta::Solution Analyst::solve(const Position& position) {
  if (!solver_) {
    solver_.emplace(alphabeta::SolverOptions{
        .threads = options_.threads, .table_megabytes = 64, .interrupt = &interrupt_});
  }
  try {
    return solver_->solve(position);
  } catch (const alphabeta::SolveInterrupted&) {
    throw Interrupted();
  }
}

}  // namespace outflank::engine
