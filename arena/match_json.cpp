#include "arena/match_json.h"

#include <nlohmann/json.hpp>

namespace outflank::arena {

nlohmann::ordered_json match_json(const std::string& player, const std::string& opponent,
                                  const MatchResult& match) {
  const Elo elo = elo_of(match.sample);
  const auto [low, high] = score_interval(match.sample);
  nlohmann::ordered_json line = {
      {"player", player},     {"opponent", opponent},   {"games", match.sample.games}, {"wins", match.wins},
      {"draws", match.draws}, {"losses", match.losses}, {"score", match.sample.score}, {"score_low", low},
      {"score_high", high}};
  if (match.seats == 2) {
    line.update({{"elo", elo.value}, {"elo_low", elo.low}, {"elo_high", elo.high}});
  } else {
    line.update({{"players", match.seats}, {"chance", 1.0 / match.seats}});
  }
  line.update({{"mean_margin", match.mean_margin}, {"distinct_games", match.distinct_games}});
  for (const int side : {0, 1}) {
    const std::string whose = side == 0 ? "player_" : "opponent_";
    line[whose + "seconds_per_move"] = match.seconds_per_move[side];
    line[whose + "seconds_per_game"] = match.seconds[side] / match.sample.games;
    line[whose + "time_losses"] = match.time_losses[side];
    line[whose + "resignations"] = match.resignations[side];
    line[whose + "crashes"] = match.crashes[side];
  }
  if (match.sprt)
    line.update({{"sprt", match.sprt->verdict_name()}, {"llr", match.sprt->log_likelihood_ratio()}});
  return line;
}

}  // namespace outflank::arena
