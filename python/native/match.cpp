#include "arena/match.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/match_json.h"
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
  if (arena::Sprt::accepts(low, high)) return arena::Sprt(low, high);
  throw InputError("sprt takes (elo0, elo1), rising and within +-2000, such as (0, 10)");
}

std::optional<arena::GameClock> clock_of(const Pair& times, const Game& game) {
  if (!times) return std::nullopt;
  if (game.players > 2) throw InputError("a clock needs a game for two players");
  if (const arena::GameClock clock{times->first, times->second}; clock.is_valid()) return clock;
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

// The line of `eval --json`, and the games.
std::pair<std::string, Records> play_match(const BoundPlayer& first, const BoundPlayer& second,
                                           const Game& game, std::optional<int> games,
                                           std::optional<Records> given, std::optional<int> plies,
                                           const Pair& sprt, const Pair& clock, const Pair& opponent_clock,
                                           std::uint64_t seed, int threads) {
  const int rounds = ((sprt ? 20'000 : 200) + game.players - 1) / game.players;
  const arena::MatchOptions options = {
      .games = in_range("games", games.value_or(rounds * game.players), 1, 1'000'000),
      .seed = seed,
      .threads = thread_count(threads),
      .sprt = sprt_of(sprt, game),
      .clock = clock_of(clock, game),
      .opponent_clock = clock_of(opponent_clock, game)};
  JobRunner runner;
  std::array players = {first.spec_on(runner), second.spec_on(runner)};
  for (engine::PlayerSpec& player : players) {
    if (player.model() != nullptr) check_game("a player's model", player.model()->game, game);
    player.check_plays(game);
    if (options.clock_of(&player == players.data() ? 0 : 1)) player = player.for_clock();
  }
  arena::MatchResult match;
  runner.run([&] {
    arena::Openings openings = make_openings(std::move(given), game, seed, plies);
    match = arena::play_match(players[0], players[1], openings, options, runner.interrupt());
  });
  if (!match.failure.empty()) throw std::runtime_error(match.failure);
  Records played;
  for (arena::PlayedGame& each : match.games) played.push_back(std::move(each.record));
  const nlohmann::ordered_json line = arena::match_json(players[0].name(), players[1].name(), match);
  return {line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), std::move(played)};
}

}  // namespace

void bind_match(nb::module_& module) {
  module.def("match", play_match, "player"_a, "opponent"_a, "game"_a, "games"_a.none(), "openings"_a.none(),
             "opening_plies"_a.none(), "sprt"_a.none(), "clock"_a.none(), "opponent_clock"_a.none(), "seed"_a,
             "threads"_a);
}

}  // namespace outflank::python
