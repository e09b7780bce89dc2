#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "arena/match.h"

namespace outflank::arena {

struct Standing {
  int player = 0;          // its place in the list given
  std::optional<Elo> elo;  // nothing if an early end left it without a link to an anchor
  bool anchor = false;     // its rating was fixed, not measured
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int distinct_games = 0;

  [[nodiscard]] int games() const { return wins + draws + losses; }
};

struct TournamentResult {
  std::vector<Standing> standings;  // strongest first
  std::string failure;              // as in a match
};

// Rungs of the ladder keep their ratings, and so put everybody on its scale. Among rungs alone only the first
// does, so that the ladder itself can be measured. With no rung, the first player is rated 0.
std::vector<std::optional<double>> tournament_anchors(const std::vector<engine::PlayerSpec>& players);

// Everybody plays a match against everybody else. `options.progress` counts the games of all the matches.
TournamentResult play_tournament(const std::vector<engine::PlayerSpec>& players, Openings& openings,
                                 const MatchOptions& options, const Interrupt& interrupt,
                                 const std::function<void(const MatchResult&)>& on_match);

}  // namespace outflank::arena
