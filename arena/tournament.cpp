#include "arena/tournament.h"

#include <algorithm>
#include <limits>

#include "arena/ladder.h"
#include "arena/tournament_log.h"
#include "common/random.h"

namespace outflank::arena {
namespace {

void credit(Standing& standing, const MatchResult& match, bool first) {
  standing.wins += first ? match.wins : match.losses;
  standing.draws += match.draws;
  standing.losses += first ? match.losses : match.wins;
  standing.time_losses += match.time_losses[first ? 0 : 1];
  standing.crashes += match.crashes[first ? 0 : 1];
  standing.distinct_games += match.distinct_games;
}

void rank_standings(const std::vector<std::optional<double>>& anchors, TournamentResult& result) {
  result.fit = fit_ratings(anchors, result.pairings);
  for (int i = 0; i < anchors.size(); ++i) {
    result.standings[i].player = i;
    result.standings[i].elo = result.fit.ratings[i];
    result.standings[i].anchor = anchors[i].has_value();
  }
  std::ranges::sort(result.standings, {}, [](const Standing& standing) {
    return std::pair(standing.elo ? -standing.elo->value : std::numeric_limits<double>::max(),
                     standing.player);
  });
}

}  // namespace

std::optional<double> TournamentResult::score(int first, int second) const {
  for (const Pairing& pairing : pairings) {
    if (pairing.sample.games == 0) continue;
    if (pairing.first == first && pairing.second == second) return pairing.sample.score;
    if (pairing.first == second && pairing.second == first) return 1 - pairing.sample.score;
  }
  return std::nullopt;
}

std::vector<std::optional<double>> tournament_anchors(const std::vector<engine::PlayerSpec>& players) {
  std::vector<std::optional<double>> anchors(players.size());
  std::ranges::transform(players, anchors.begin(), level_elo);
  const auto others = std::count(anchors.begin(), anchors.end(), std::nullopt);
  if (others == 0) std::fill(anchors.begin() + 1, anchors.end(), std::nullopt);
  if (others == anchors.size()) anchors.front() = 0;
  return anchors;
}

TournamentResult play_tournament(const std::vector<engine::PlayerSpec>& players, Openings& openings,
                                 const TournamentOptions& options, const Interrupt& interrupt) {
  TournamentResult result{std::vector<Standing>(players.size())};
  const auto match_number = [&] { return static_cast<int>(result.pairings.size()); };
  int games_before = 0;
  MatchOptions each = options.match;
  if (each.progress)
    each.progress = [&](int games, double /*points*/) { options.match.progress(games_before + games, 0); };
  if (options.log != nullptr)
    each.on_game = [&](const PlayedGame& game) { options.log->add(match_number(), game); };

  // Neighbours in the list meet first, so that a tournament cut short can still rate everybody.
  for (int gap = 1; gap < players.size(); ++gap) {
    for (int first = 0, second = gap; second < players.size(); ++first, ++second) {
      if (interrupt.raised() || !result.failure.empty()) break;
      each.seed = Random(options.match.seed).fork(match_number()).next();
      if (options.log != nullptr) each.played = options.log->take_games(match_number());
      const MatchResult match = play_match(players[first], players[second], openings, each, interrupt);
      each.first_opening += (each.games + 1) / 2;  // fresh ones keep the matches independent
      games_before += match.sample.games;
      result.pairings.push_back({first, second, match.sample});
      credit(result.standings[first], match, true);
      credit(result.standings[second], match, false);
      result.failure = match.failure;
      if (options.on_match) options.on_match(match);
    }
  }
  if (options.log != nullptr) options.log->flush();

  std::vector<std::optional<double>> anchors(players.size());
  if (options.zero) anchors[*options.zero] = 0;
  rank_standings(options.zero ? anchors : tournament_anchors(players), result);
  return result;
}

}  // namespace outflank::arena
