#include "arena/ladder.h"

#include <algorithm>
#include <array>
#include <map>

#include "arena/ratings.h"
#include "common/random.h"
#include "common/stopwatch.h"

namespace outflank {
namespace {

// docs/evaluation.md gives the commands that measured these. Changing one moves every published curve.
constexpr std::array<Rung, 10> kRungs = {{{"random", 0},
                                          {"greedy", 100},
                                          {"alphabeta:depth=1", 600},
                                          {"alphabeta:depth=2", 940},
                                          {"alphabeta:depth=3", 1190},
                                          {"alphabeta:depth=4", 1360},
                                          {"alphabeta:depth=5", 1510},
                                          {"alphabeta:depth=6", 1640},
                                          {"alphabeta:depth=7", 1800},
                                          {"alphabeta:depth=8", 1920}}};

constexpr int kTopRoyalRung = 4;  // deeper searches are too slow there for a quick measurement
constexpr int kEnoughGames = 400;
constexpr int kLargestBatch = 16;

// The rung just below the estimate and the one just above it, by turns, the nearer first.
int rung_to_play(double elo, int round, const Game& game) {
  const auto above = std::ranges::lower_bound(kRungs, elo, {}, &Rung::elo) - kRungs.begin();
  const int upper = std::clamp<int>(above, 1, game.is_royal() ? kTopRoyalRung : kRungs.size() - 1);
  const bool upper_is_nearer = 2 * elo > kRungs[upper - 1].elo + kRungs[upper].elo;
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

std::optional<LadderResult> rate(const std::vector<std::vector<PairResult>>& pairs_by_rung, int seats) {
  LadderResult result;
  std::vector<std::optional<double>> anchors = {std::nullopt};  // the model is player 0
  std::vector<Pairing> pairings;
  for (int rung = 0; rung < kRungs.size(); ++rung) {
    const Sample sample = sample_of(pairs_by_rung[rung]);
    if (sample.games == 0) continue;
    const Sample duel = {sample.games, score_against_one(sample.score, seats), sample.effective_games};
    pairings.push_back({0, static_cast<int>(anchors.size()), duel});
    anchors.emplace_back(kRungs[rung].elo);
    result.steps.push_back({std::string(kRungs[rung].player), sample.games, sample.score});
    result.games += sample.games;
  }
  if (pairings.empty()) return std::nullopt;
  result.elo = *fit_ratings(anchors, pairings).front();
  return result;
}

MatchResult play_within(const PlayerSpec& player, std::string_view opponent, int games, int batch,
                        const Allowance& allowance, const Interrupt& interrupt) {
  Openings openings(player.model.game, allowance.seed);
  const MatchOptions options{.games = games,
                             .seed = allowance.seed,
                             .threads = allowance.threads,
                             .batch = batch,
                             .seconds = allowance.seconds};
  return play_match(player, PlayerSpec::parse(opponent), openings, options, interrupt);
}

}  // namespace

std::span<const Rung> rungs() { return kRungs; }

std::optional<double> rung_elo(const PlayerSpec& player) {
  for (const Rung& rung : kRungs) {
    if (PlayerSpec::parse(rung.player).name() == player.name()) return rung.elo;
  }
  return std::nullopt;
}

std::optional<LadderResult> climb_ladder(const Model& model, double last_elo, const Allowance& allowance,
                                         const Interrupt& interrupt) {
  const Stopwatch stopwatch;
  const PlayerSpec player{.search = {.simulations = kLadderSimulations}, .model = model};
  std::vector<std::vector<PairResult>> pairs(kRungs.size());
  std::optional<LadderResult> result;
  const int seats = model.game.players;
  int batch = seats;
  for (int round = 0; !interrupt.raised() && (!result || result->games < kEnoughGames); ++round) {
    const double start = stopwatch.seconds();
    if (start >= allowance.seconds) break;
    const int rung = rung_to_play(result ? result->elo.value : last_elo, round, model.game);
    const Allowance rest{allowance.seconds - start, allowance.threads,
                         Random(allowance.seed).fork(round).next()};
    add_whole_pairs(play_within(player, kRungs[rung].player, batch * rest.threads, batch, rest, interrupt),
                    pairs[rung]);
    result = rate(pairs, seats);
    // Longer rounds batch better, but the one that the deadline cuts short is lost.
    if (stopwatch.seconds() - start < allowance.seconds / 20)
      batch = std::min(2 * batch, kLargestBatch / seats * seats);
  }
  return result;
}

MatchResult quick_match(const Model& model, const std::string& opponent, int games,
                        const Allowance& allowance, const Interrupt& interrupt) {
  return play_within({.model = model}, opponent, games, std::max(4, model.game.players), allowance,
                     interrupt);
}

}  // namespace outflank
