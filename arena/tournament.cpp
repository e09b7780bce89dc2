#include "arena/tournament.h"

#include <algorithm>
#include <limits>

#include "arena/ladder.h"
#include "arena/stats/ratings.h"
#include "common/random.h"

namespace outflank::arena {
namespace {

void credit(Standing& standing, const MatchResult& match, bool first) {
  standing.wins += first ? match.wins : match.losses;
  standing.draws += match.draws;
  standing.losses += first ? match.losses : match.wins;
  standing.distinct_games += match.distinct_games;
}

}  // namespace

std::vector<std::optional<double>> tournament_anchors(const std::vector<engine::PlayerSpec>& players) {
  std::vector<std::optional<double>> anchors(players.size());
  std::ranges::transform(players, anchors.begin(), level_elo);
  const auto others = std::count(anchors.begin(), anchors.end(), std::nullopt);
  if (others == 0) std::fill(anchors.begin() + 1, anchors.end(), std::nullopt);
  if (others == anchors.size()) anchors.front() = 0;
  return anchors;
}

TournamentResult play_tournament(const std::vector<engine::PlayerSpec>& players, Openings& openings,
                                 const MatchOptions& options, const Interrupt& interrupt,
                                 const std::function<void(const MatchResult&)>& on_match) {
  TournamentResult result{std::vector<Standing>(players.size())};
  std::vector<Pairing> pairings;
  int games_before = 0;
  MatchOptions each = options;
  if (options.progress)
    each.progress = [&](int games, double /*points*/) { options.progress(games_before + games, 0); };

  // Neighbours in the list meet first, so that a tournament cut short can still rate everybody.
  for (int gap = 1; gap < players.size(); ++gap) {
    for (int first = 0, second = gap; second < players.size(); ++first, ++second) {
      if (interrupt.raised() || !result.failure.empty()) break;
      each.seed = Random(options.seed).fork(pairings.size()).next();
      const MatchResult match = play_match(players[first], players[second], openings, each, interrupt);
      each.first_opening += (options.games + 1) / 2;  // fresh ones keep the matches independent
      games_before += match.sample.games;
      pairings.push_back({first, second, match.sample});
      credit(result.standings[first], match, true);
      credit(result.standings[second], match, false);
      result.failure = match.failure;
      on_match(match);
    }
  }

  const std::vector<std::optional<double>> anchors = tournament_anchors(players);
  const std::vector<std::optional<Elo>> ratings = fit_ratings(anchors, pairings);
  for (int i = 0; i < players.size(); ++i) {
    result.standings[i].player = i;
    result.standings[i].elo = ratings[i];
    result.standings[i].anchor = anchors[i].has_value();
  }
  std::ranges::sort(result.standings, {}, [](const Standing& standing) {
    return std::pair(standing.elo ? -standing.elo->value : std::numeric_limits<double>::max(),
                     standing.player);
  });
  return result;
}

}  // namespace outflank::arena
