#include "arena/learning_curve.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/random.h"
#include "common/stopwatch.h"

namespace outflank::arena {
namespace {

constexpr int kModelsKept = 6;
constexpr double kPlannedPart = 0.8;     // of the time left: whatever the deadline cuts short is lost
constexpr int kMostGamesPerThread = 32;  // of one match, which a thread plays as one batch
constexpr int kMostGames = 2000;         // of one measurement
constexpr int kFirstLevel = 2;           // where a run starts: about the strength of its first few steps

// Beyond this gap the weaker side's few wins are accidents, which Elo's curve does not describe.
constexpr double kWidestGap = 400;

// The openings that were played from every seat, so that none is favoured. On a small board the same games
// come round again, and are then no new evidence; `seen` holds the moves of these two players' pairs so far.
Sample whole_pairs_of(const MatchResult& match, std::set<std::vector<Move>>& seen) {
  std::map<int, std::pair<PairResult, std::vector<Move>>> by_opening;
  std::vector<PairResult> pairs;
  for (const PlayedGame& game : match.games) {
    auto& [pair, moves] =
        by_opening.try_emplace(game.number / match.seats, PairResult{.games = 0}, std::vector<Move>())
            .first->second;
    pair.points += game.points();
    moves.insert(moves.end(), game.record.moves.begin(), game.record.moves.end());
    if (++pair.games < match.seats) continue;
    pair.repeat = !seen.insert(moves).second;
    pairs.push_back(pair);
  }
  return sample_of(pairs);
}

}  // namespace

LearningCurve::LearningCurve(const Game& game, int checkpoints, std::vector<Pairing> pairings)
    : game_(game), checkpoints_(checkpoints), pairings_(std::move(pairings)) {
  refit();
}

void LearningCurve::add(const model::Model& model) {
  attach(checkpoints_, model);
  ++checkpoints_;
  refit();
}

void LearningCurve::attach(int checkpoint, const model::Model& model) {
  if (models_.size() == kModelsKept) drop_spare_model();
  models_[player_of(checkpoint)] = model;
}

void LearningCurve::remove_newest() {
  models_.erase(newest());
  --checkpoints_;
  refit();
}

// The best opponents are those whose own ratings are well known, while they are not far behind.
void LearningCurve::drop_spare_model() {
  const std::optional<Elo>& latest = fit_.ratings[models_.rbegin()->first];
  const auto uselessness = [&](const auto& entry) {
    const std::optional<Elo>& elo = fit_.ratings[entry.first];
    const bool behind = !elo || (latest && elo->value < latest->value - kWidestGap);
    return std::pair(behind, fit_.covariance[entry.first][entry.first]);
  };
  models_.erase(std::ranges::max_element(models_.begin(), std::prev(models_.end()), {}, uselessness));
}

double LearningCurve::least_seconds(int threads) const {
  constexpr double kLeast = 0.01;
  const double rounds = std::max<double>(game_.players, 1.0 * kFewestGamesShown / threads);
  return std::max(kLeast, rounds * game_.players * model_seconds_ / kPlannedPart);
}

int LearningCurve::games(int checkpoint) const {
  int count = 0;
  for (const auto& [first, second, sample] : pairings_) {
    if (first == player_of(checkpoint) || second == player_of(checkpoint)) count += sample.games;
  }
  return count;
}

void LearningCurve::measure(double radius, const LadderBudget& budget, const Interrupt& interrupt) {
  constexpr int kFewestMatches = 4;  // so that the choice of opponents can follow the results
  const Stopwatch stopwatch;
  for (int played = 0; played < kMostGames && !interrupt.raised();) {
    const std::optional<Elo> elo = fit_.ratings[newest()];
    const double left = budget.seconds - stopwatch.seconds();
    if (left <= 0 || (elo && elo->high - elo->value <= radius)) return;
    const auto plan_within = [&](double seconds) {
      return elo ? most_informative_plan(seconds, budget.threads) : first_plan(seconds, budget.threads);
    };
    Plan next = plan_within(std::min(kPlannedPart * left, budget.seconds / kFewestMatches));
    if (next.games == 0) next = plan_within(kPlannedPart * left);
    if (next.games == 0) return;
    play(next, {left, budget.threads, Random(budget.seed).fork(played).next()}, interrupt);
    played += next.games;
  }
}

// A level that has not played yet is taken to be three times as slow as the one below.
double LearningCurve::seconds_per_game(int player) const {
  if (player >= player_of(0)) return model_seconds_;
  double seconds = 5e-6;
  for (int level = 0; level <= player; ++level)
    seconds = level_seconds_.contains(level) ? level_seconds_.at(level) : 3 * seconds;
  return seconds;
}

// As many games as fit in the time, with every opening played from every seat.
LearningCurve::Plan LearningCurve::plan(int first, int second, double seconds, int threads) const {
  const int seats = game_.players;
  const double most = model_seconds_ > 0 ? kMostGamesPerThread : seats;
  const double fitting = seconds / (seconds_per_game(first) + (seats - 1) * seconds_per_game(second));
  return {first, second, static_cast<int>(std::min(fitting, most)) / seats * seats * threads};
}

// Until it has a rating, the newest checkpoint is taken to be as strong as the one before.
LearningCurve::Plan LearningCurve::first_plan(double seconds, int threads) const {
  if (models_.size() > 1) {
    const int latest = std::next(models_.rbegin())->first;
    if (const Plan chosen = plan(newest(), latest, seconds, threads); chosen.games > 0) return chosen;
  }
  const std::optional<Elo> before = checkpoints_ > 1 ? rating(checkpoints_ - 2) : std::nullopt;
  int level = before ? usable_levels(game_) - 1 : kFirstLevel;
  while (level > 0 && ((before && ladder_levels()[level].elo > before->value) ||
                       plan(newest(), level, seconds, threads).games == 0)) {
    --level;
  }
  return plan(newest(), level, seconds, threads);
}

// Greedy optimal design: of all the matches that fit in the time, the one that most narrows the newest
// checkpoint's interval. That may be a match between two others, if they are its link to the ladder.
LearningCurve::Plan LearningCurve::most_informative_plan(double seconds, int threads) const {
  std::vector<int> opponents(usable_levels(game_));
  std::iota(opponents.begin(), opponents.end(), 0);
  Plan best;
  std::pair<bool, double> most = {false, 0};
  for (const auto& [player, model] : models_) {
    if (!fit_.ratings[player]) continue;
    for (const int opponent : opponents) {
      const Plan candidate = plan(player, opponent, seconds, threads);
      const double gap = std::abs(fit_.ratings[player]->value - fit_.ratings[opponent]->value);
      const std::pair worth(gap <= kWidestGap, variance_removed(candidate));
      if (worth.second <= 0 || worth <= most) continue;
      most = worth;
      best = candidate;
    }
    opponents.push_back(player);
  }
  return best;
}

// From the newest checkpoint's rating, by the Sherman-Morrison formula.
double LearningCurve::variance_removed(const Plan& plan) const {
  const auto [a, b, games] = plan;
  const auto& covariance = fit_.covariance;
  const double score = score_of_elo(fit_.ratings[a]->value - fit_.ratings[b]->value);
  const double information = games * score * (1 - score) / (kEloPerLogit * kEloPerLogit);
  const double shared = covariance[newest()][a] - covariance[newest()][b];
  const double of_gap = covariance[a][a] + covariance[b][b] - 2 * covariance[a][b];
  return information * shared * shared / (1 + information * of_gap);
}

void LearningCurve::play(const Plan& plan, const LadderBudget& budget, const Interrupt& interrupt) {
  const bool against_level = plan.second < player_of(0);
  const engine::PlayerSpec opponent = against_level
                                          ? engine::PlayerSpec::parse(ladder_levels()[plan.second].player)
                                          : ladder_player(models_.at(plan.second));
  const int batch = plan.games / budget.threads;
  if (!openings_) openings_ = std::make_unique<Openings>(game_, budget.seed);
  const auto earlier =
      find_pairing(plan.first, plan.second);  // whose openings would give the same games again
  const MatchOptions options{
      .games = plan.games,
      .seed = budget.seed,
      .threads = budget.threads,
      .first_opening = earlier == pairings_.end() ? 0 : earlier->sample.games / game_.players,
      .batch = batch,
      .seconds = budget.seconds};
  const MatchResult match =
      play_match(ladder_player(models_.at(plan.first)), opponent, *openings_, options, interrupt);
  if (match.games.empty()) {
    model_seconds_ = std::max(model_seconds_, budget.seconds / batch);  // a game takes at least this
    return;
  }
  model_seconds_ = match.seconds[0] / match.sample.games;
  if (against_level) level_seconds_[plan.second] = match.seconds[1] / match.sample.games / (match.seats - 1);
  record(plan.first, plan.second, whole_pairs_of(match, pairs_played_[{plan.first, plan.second}]));
}

std::vector<Pairing>::iterator LearningCurve::find_pairing(int first, int second) {
  return std::ranges::find_if(
      pairings_, [&](const Pairing& pairing) { return pairing.first == first && pairing.second == second; });
}

void LearningCurve::record(int first, int second, const Sample& sample) {
  if (sample.games == 0) return;
  const auto earlier = find_pairing(first, second);
  if (earlier == pairings_.end()) {
    pairings_.push_back({first, second, sample});
  } else {
    earlier->sample = pooled(earlier->sample, sample);
  }
  refit();
}

void LearningCurve::refit() {
  std::vector<std::optional<double>> anchors(player_of(checkpoints_));
  std::ranges::transform(ladder_levels(), anchors.begin(), &LadderLevel::elo);
  std::vector<Pairing> duels = pairings_;
  for (Pairing& duel : duels) duel.sample.score = score_against_one(duel.sample.score, game_.players);
  fit_ = fit_ratings(anchors, duels);
}

}  // namespace outflank::arena
