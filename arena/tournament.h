#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "arena/match.h"
#include "arena/stats/ratings.h"

namespace outflank::arena {

class TournamentLog;

struct Standing {
  int player = 0;          // its place in the list given
  std::optional<Elo> elo;  // nothing if an early end left it without a link to an anchor
  bool anchor = false;     // its rating was fixed, not measured
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int time_losses = 0;
  int crashes = 0;
  int distinct_games = 0;

  [[nodiscard]] int games() const { return wins + draws + losses; }
};

struct TournamentResult {
  std::vector<Standing> standings;  // strongest first
  std::vector<Pairing> pairings;    // these two number the players by their places in the list given
  RatingFit fit;
  std::string failure;  // as in a match

  // The first's score against the second, if they have played.
  [[nodiscard]] std::optional<double> score(int first, int second) const;
};

struct TournamentOptions {
  MatchOptions match;            // of each match, but `progress` counts the games of them all
  std::optional<int> zero;       // the one player whose rating is fixed, at 0; else see tournament_anchors()
  TournamentLog* log = nullptr;  // gives the games of an earlier try, and takes the new ones
  std::function<void(const MatchResult&)> on_match;
};

// The ladder's levels keep their ratings, and so put everybody on its scale. Among levels alone only the
// first does, so that the ladder itself can be measured. With no level, the first player is rated 0.
std::vector<std::optional<double>> tournament_anchors(const std::vector<engine::PlayerSpec>& players);

// A round robin: everybody plays a match against everybody else.
TournamentResult play_tournament(const std::vector<engine::PlayerSpec>& players, Openings& openings,
                                 const TournamentOptions& options, const Interrupt& interrupt);

}  // namespace outflank::arena
