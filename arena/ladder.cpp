#include "arena/ladder.h"

#include <algorithm>
#include <array>
#include <map>

#include "arena/stats/ratings.h"
#include "common/random.h"
#include "common/stopwatch.h"

namespace outflank::arena {
namespace {

// docs/evaluation.md gives the commands that measured these. Changing one moves every published curve.
constexpr std::array<LadderLevel, 10> kLevels = {{{"random", 0},
                                                  {"greedy", 100},
                                                  {"alphabeta:depth=1", 600},
                                                  {"alphabeta:depth=2", 940},
                                                  {"alphabeta:depth=3", 1190},
                                                  {"alphabeta:depth=4", 1360},
                                                  {"alphabeta:depth=5", 1510},
                                                  {"alphabeta:depth=6", 1640},
                                                  {"alphabeta:depth=7", 1800},
                                                  {"alphabeta:depth=8", 1920}}};

constexpr int kTopRoyalLevel = 4;  // deeper searches are too slow there for a quick measurement
constexpr int kEnoughGames = 400;
constexpr int kLargestBatch = 16;

// The rung just below the estimate and the one just above it, by turns, the nearer first.
int level_to_play(double elo, int round, const Game& game) {
  const auto above = std::ranges::lower_bound(kLevels, elo, {}, &LadderLevel::elo) - kLevels.begin();
  const int upper =
      std::clamp<int>(above, 1, game.traits().has_line_choice ? kTopRoyalLevel : kLevels.size() - 1);
  const bool upper_is_nearer = 2 * elo > kLevels[upper - 1].elo + kLevels[upper].elo;
  return upper_is_nearer == (round % 2 == 0) ? upper : upper - 1;
}

// The openings that were played from every seat, so that none is favoured.
void add_whole_pairs(const MatchResult& match, std::vector<PairResult>& pairs) {
  std::map<int, PairResult> by_opening;
  for (const PlayedGame& game : match.games) {
    PairResult& pair =
        by_opening.try_emplace(game.number / match.seats, PairResult{.games = 0}).first->second;
    pair.points += game.points();
    if (++pair.games == match.seats) pairs.push_back(pair);
  }
}

std::optional<LadderResult> rate(const std::vector<std::vector<PairResult>>& pairs_by_level, int seats) {
  LadderResult result;
  std::vector<std::optional<double>> anchors = {std::nullopt};  // the model is player 0
  std::vector<Pairing> pairings;
  for (int level = 0; level < kLevels.size(); ++level) {
    const Sample sample = sample_of(pairs_by_level[level]);
    if (sample.games == 0) continue;
    const Sample duel = {sample.games, score_against_one(sample.score, seats), sample.effective_games};
    pairings.push_back({0, static_cast<int>(anchors.size()), duel});
    anchors.emplace_back(kLevels[level].elo);
    result.steps.push_back({std::string(kLevels[level].player), sample.games, sample.score});
    result.games += sample.games;
  }
  if (pairings.empty()) return std::nullopt;
  result.elo = *fit_ratings(anchors, pairings).front();
  return result;
}

MatchResult play_within(const engine::PlayerSpec& player, std::string_view opponent, int games, int batch,
                        const LadderBudget& budget, const Interrupt& interrupt) {
  Openings openings(player.model()->game, budget.seed);
  const MatchOptions options{.games = games,
                             .seed = budget.seed,
                             .threads = budget.threads,
                             .batch = batch,
                             .seconds = budget.seconds};
  return play_match(player, engine::PlayerSpec::parse(opponent), openings, options, interrupt);
}

}  // namespace

std::span<const LadderLevel> ladder_levels() { return kLevels; }

std::optional<double> level_elo(const engine::PlayerSpec& player) {
  for (const LadderLevel& level : kLevels) {
    if (engine::PlayerSpec::parse(level.player).name() == player.name()) return level.elo;
  }
  return std::nullopt;
}

std::optional<LadderResult> rate_on_ladder(const model::Model& model, double last_elo,
                                           const LadderBudget& budget, const Interrupt& interrupt) {
  const Stopwatch stopwatch;
  const auto player = engine::PlayerSpec::of(model, "simulations=" + std::to_string(kLadderSimulations));
  std::vector<std::vector<PairResult>> pairs(kLevels.size());
  std::optional<LadderResult> result;
  const int seats = model.game.players;
  int batch = seats;
  for (int round = 0; !interrupt.raised() && (!result || result->games < kEnoughGames); ++round) {
    const double start = stopwatch.seconds();
    if (start >= budget.seconds) break;
    const int level = level_to_play(result ? result->elo.value : last_elo, round, model.game);
    const LadderBudget rest{budget.seconds - start, budget.threads, Random(budget.seed).fork(round).next()};
    add_whole_pairs(play_within(player, kLevels[level].player, batch * rest.threads, batch, rest, interrupt),
                    pairs[level]);
    result = rate(pairs, seats);
    // Longer rounds batch better, but the one that the deadline cuts short is lost.
    if (stopwatch.seconds() - start < budget.seconds / 20)
      batch = std::min(2 * batch, kLargestBatch / seats * seats);
  }
  return result;
}

MatchResult quick_match(const model::Model& model, const std::string& opponent, int games,
                        const LadderBudget& budget, const Interrupt& interrupt) {
  return play_within(engine::PlayerSpec::of(model), opponent, games, std::max(4, model.game.players), budget,
                     interrupt);
}

}  // namespace outflank::arena
