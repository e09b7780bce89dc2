#include "arena/match.h"

#include <fmt/core.h>

#include "common/error.h"
#include "python/native/player.h"

namespace outflank::python {
namespace {

using Pair = std::optional<std::pair<double, double>>;
using Records = std::vector<records::Record>;

std::optional<arena::Sprt> sprt_of(const Pair& elos, const Game& game) {
  if (!elos) return std::nullopt;
  if (game.players > 2) throw InputError("sprt compares Elo, which needs a game for two players");
  const auto [low, high] = *elos;
  if (-2000 <= low && low < high && high <= 2000) return arena::Sprt(low, high);
  throw InputError("sprt takes (elo0, elo1), rising and within +-2000, such as (0, 10)");
}

std::optional<arena::GameClock> clock_of(const Pair& times, const Game& game) {
  constexpr double kDay = 86'400;
  if (!times) return std::nullopt;
  if (game.players > 2) throw InputError("a clock needs a game for two players");
  const auto [seconds, increment] = *times;
  if (seconds > 0 && seconds <= kDay && increment >= 0 && increment <= kDay) return {{seconds, increment}};
  throw InputError("clock takes seconds above 0, or (seconds, increment), each at most a day");
}

void check_game(const char* what, const Game& found, const Game& game) {
  if (found != game)
    throw InputError(fmt::format("{} is for {}, but the match is of {}", what, found.name(), game.name()));
}

arena::Openings make_openings(std::optional<Records> given, const Game& game, std::uint64_t seed,
                              std::optional<int> plies) {
  if (plies) in_range("opening_plies", *plies, 0, kMaxSize * kMaxSize);
  if (!given) return {game, seed, plies};
  if (given->empty()) throw InputError("there are no openings");
  for (const records::Record& record : *given) check_game("an opening", record.start.game(), game);
  return {std::move(*given), seed, plies};
}

void add_statistics(const arena::MatchResult& match, nb::dict& fields) {
  const auto [low, high] = arena::score_interval(match.sample);
  fields["score"] = match.sample.score;
  fields["score_low"] = low;
  fields["score_high"] = high;
  if (match.seats == 2) {
    const arena::Elo elo = arena::elo_of(match.sample);
    fields["elo"] = elo.value;
    fields["elo_low"] = elo.low;
    fields["elo_high"] = elo.high;
  }
  if (match.sprt) {
    using enum arena::Sprt::Verdict;
    const arena::Sprt::Verdict verdict = match.sprt->verdict();
    fields["sprt"] = verdict == kH0 ? "H0" : verdict == kH1 ? "H1" : "undecided";
    fields["llr"] = match.sprt->log_likelihood_ratio();
  }
}

Fields fields_of(const std::array<engine::PlayerSpec, 2>& players, const arena::MatchResult& match) {
  nb::dict fields;
  for (const int side : {0, 1}) {
    const std::string whose = side == 0 ? "player" : "opponent";
    fields[whose.c_str()] = players[side].name();
    fields[(whose + "_seconds_per_move").c_str()] = match.seconds_per_move[side];
    fields[(whose + "_seconds_per_game").c_str()] = match.seconds[side] / match.sample.games;
    fields[(whose + "_time_losses").c_str()] = match.time_losses[side];
    fields[(whose + "_resignations").c_str()] = match.resignations[side];
  }
  fields["games"] = match.sample.games;
  fields["wins"] = match.wins;
  fields["draws"] = match.draws;
  fields["losses"] = match.losses;
  fields["mean_margin"] = match.mean_margin;
  fields["distinct_games"] = match.distinct_games;
  fields["players"] = match.seats;
  fields["chance"] = 1.0 / match.seats;
  add_statistics(match, fields);
  nb::list games;
  for (const arena::PlayedGame& game : match.games) games.append(nb::cast(game.record, nb::rv_policy::copy));
  fields["records"] = games;
  return fields;
}

Fields play_match(const BoundPlayer& first, const BoundPlayer& second, const Game& game,
                  std::optional<int> games, std::optional<Records> given, std::optional<int> plies,
                  const Pair& sprt, const Pair& clock, std::uint64_t seed, int threads) {
  const int rounds = ((sprt ? 20'000 : 200) + game.players - 1) / game.players;
  const arena::MatchOptions options = {
      .games = in_range("games", games.value_or(rounds * game.players), 1, 1'000'000),
      .seed = seed,
      .threads = thread_count(threads),
      .sprt = sprt_of(sprt, game),
      .clock = clock_of(clock, game)};
  JobRunner runner;
  std::array players = {first.spec_on(runner), second.spec_on(runner)};
  for (engine::PlayerSpec& player : players) {
    if (player.model() != nullptr) check_game("a player's model", player.model()->game, game);
    player.check_plays(game);
    if (clock) player = player.for_clock();
  }
  arena::MatchResult match;
  runner.run([&] {
    arena::Openings openings = make_openings(std::move(given), game, seed, plies);
    match = arena::play_match(players[0], players[1], openings, options, runner.interrupt());
  });
  if (!match.failure.empty()) throw std::runtime_error(match.failure);
  return fields_of(players, match);
}

}  // namespace

void bind_match(nb::module_& module) {
  module.def("match", play_match, "player"_a, "opponent"_a, "game"_a, "games"_a.none(), "openings"_a.none(),
             "opening_plies"_a.none(), "sprt"_a.none(), "clock"_a.none(), "seed"_a, "threads"_a);
}

}  // namespace outflank::python
