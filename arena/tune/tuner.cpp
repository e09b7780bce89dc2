#include "arena/tune/tuner.h"

#include <fmt/core.h>

#include <algorithm>

namespace outflank::arena {
namespace {

// All that must stay the same for a tuning to go on.
std::map<std::string, std::string> tuning_setup(const VariedPlayer& player, Openings& openings,
                                                const MatchOptions& match, int games_per_step) {
  std::string ranges;
  for (const Parameter& parameter : player.parameters())
    ranges +=
        fmt::format("{}{}={},{}", ranges.empty() ? "" : " ", parameter.name, parameter.low, parameter.high);
  return {
      {"player", player.at(player.start()).name()},
      {"ranges", ranges},
      {"game", openings.game().name()},
      {"clock", match.clock ? fmt::format("{}+{}", match.clock->seconds, match.clock->increment) : "none"},
      {"seed", fmt::format("{}", match.seed)},
      {"batch", fmt::format("{}", games_per_step)},
      {"start", openings.at(0).end().cells()}};
}

// From -1 to 1. The result is what counts, but the margin is less noisy, so each gives half.
double first_players_lead(const PlayedGame& game, int squares) {
  const double margin = std::clamp(game.margin / (squares / 4.0), -1.0, 1.0);
  return (2 * game.points() - 1 + margin) / 2;
}

}  // namespace

Tuner::Tuner(const VariedPlayer& player, Openings& openings, const MatchOptions& match, int games_per_step,
             const std::filesystem::path& directory)
    : player_(player),
      openings_(openings),
      match_(match),
      games_per_step_(games_per_step),
      log_(directory, tuning_setup(player, openings, match, games_per_step), player.parameters()) {}

MatchResult Tuner::step(const Interrupt& interrupt) {
  const int number = games() / games_per_step_;  // a last step that was short is played again, in full
  const int earlier_games = number * games_per_step_;
  Random random = Random(match_.seed).fork(number);
  MatchOptions options = match_;
  options.games = std::min(games_per_step_, match_.games - earlier_games);
  options.seed = random.next();
  options.first_opening = earlier_games / 2;
  const ParameterValues before = values_after(number);
  const Perturbation perturbation = perturb(player_.parameters(), before, random);

  MatchResult result = play_match(player_.at(perturbation.first), player_.at(perturbation.second), openings_,
                                  options, interrupt);
  if (std::ssize(result.games) < options.games) return result;
  double lead = 0;
  for (const PlayedGame& game : result.games) lead += first_players_lead(game, openings_.game().squares());
  log_.add(number, {earlier_games + options.games,
                    after_step(player_.parameters(), before, perturbation, lead, earlier_games)});
  return result;
}

}  // namespace outflank::arena
