#include "arena/checkpoint_ratings.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "arena/tournament_log.h"
#include "common/random.h"

namespace outflank::arena {
namespace {

bool have_met(const CheckpointField& field, int a, int b) {
  return std::ranges::any_of(field.pairings, [&](const Pairing& pairing) {
    return std::minmax(pairing.first, pairing.second) == std::minmax(a, b);
  });
}

std::optional<int> nearest_rival(const CheckpointField& field, const RatingFit& fit, int player,
                                 const std::vector<int>& own_run) {
  std::optional<int> nearest;
  double least = std::numeric_limits<double>::infinity();
  for (int rival = 0; rival < field.players.size() && fit.ratings[player]; ++rival) {
    if (!fit.ratings[rival] || std::ranges::count(own_run, rival) > 0) continue;
    const double gap = std::abs(fit.ratings[rival]->value - fit.ratings[player]->value);
    if (gap >= least || have_met(field, player, rival)) continue;
    least = gap;
    nearest = rival;
  }
  return nearest;
}

}  // namespace

void play_checkpoints(CheckpointField& field, Openings& openings, const MatchOptions& options,
                      TournamentLog* log, const Interrupt& interrupt) {
  MatchOptions each = options;
  int games_before = 0;
  if (options.progress)
    each.progress = [&](int games, double /*points*/) { options.progress(games_before + games, 0); };
  const auto play = [&](int first, int second) {
    // The log knows a match by its players, since their order depends on the results.
    const int number = first * static_cast<int>(field.players.size()) + second;
    each.seed = Random(options.seed).fork(number).next();
    if (log != nullptr) {
      each.played = log->take_games(number);
      each.on_game = [log, number](const PlayedGame& game) { log->add(number, game); };
    }
    const MatchResult match =
        play_match(field.players[first], field.players[second], openings, each, interrupt);
    each.first_opening += (each.games + 1) / 2;
    games_before += match.sample.games;
    field.pairings.push_back({first, second, match.sample});
  };

  for (int round = 0; round < kMatchesOfACheckpoint; ++round) {
    const RatingFit fit = fit_of(field);
    for (const std::vector<int>& run : field.runs) {
      for (int i = 0; i + 1 < run.size() && !interrupt.raised(); ++i) {
        const std::optional<int> rival = round == 0 ? run[i + 1] : nearest_rival(field, fit, run[i], run);
        if (rival) play(run[i], *rival);
      }
    }
  }
  if (log != nullptr) log->flush();
}

RatingFit fit_of(const CheckpointField& field) {
  std::vector<std::optional<double>> anchors(field.players.size());
  anchors[field.runs.front().back()] = 0;
  return fit_ratings(anchors, field.pairings);
}

}  // namespace outflank::arena
