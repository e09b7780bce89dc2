#include "cli/terminal/eval_report.h"

#include <fmt/core.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "cli/terminal/json_line.h"

namespace outflank::cli {
namespace {

constexpr std::string_view kRow = "{:>6} {:>6} {:>6} {:>6} {:>7} {:>7} {:>6} {:>15} {:>17}  {}\n";

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

}  // namespace

void print_match_heading(const std::string& player, int seats) {
  fmt::print("Player: {}\n", player);
  if (seats > 2) fmt::print("It plays {} copies of each opponent, from every seat in turn.\n", seats - 1);
  fmt::print(kRow, "games", "wins", seats > 2 ? "shared" : "draws", "losses", "score", "margin",
             seats > 2 ? "chance" : "Elo", "95% interval", "ms a move vs its", "opponent");
}

void print_match_row(const std::string& opponent, const arena::MatchResult& match, bool on_clock) {
  const arena::Elo elo = arena::elo_of(match.sample);
  const auto [low, high] = arena::score_interval(match.sample);
  const bool crowd = match.seats > 2;
  fmt::print(
      kRow, match.sample.games, match.wins, match.draws, match.losses, percent(match.sample.score),
      fmt::format("{:+.1f}", match.mean_margin),
      crowd ? percent(1.0 / match.seats) : fmt::format("{:+.0f}", elo.value),
      crowd ? percent(low) + " to " + percent(high) : fmt::format("{:+.0f} to {:+.0f}", elo.low, elo.high),
      fmt::format("{:.2f} vs {:.2f}", 1000 * match.seconds_per_move[0], 1000 * match.seconds_per_move[1]),
      opponent);
  if (on_clock) {
    fmt::print("       It used {:.2f} s a game and its opponent {:.2f} s. Losses on time: {} and {}.\n",
               match.seconds[0] / match.sample.games, match.seconds[1] / match.sample.games,
               match.time_losses[0], match.time_losses[1]);
  }
  if (match.resignations[0] + match.resignations[1] > 0)
    fmt::print("       Games resigned: {} by it and {} by its opponent.\n", match.resignations[0],
               match.resignations[1]);
  if (match.crashes[0] + match.crashes[1] > 0)
    fmt::print("       Games lost by a crash: {} by it and {} by its opponent.\n", match.crashes[0],
               match.crashes[1]);
  if (match.distinct_games < match.sample.games) {
    fmt::print("       Only {} of the {} games were distinct; a repeated pair counts once in the interval.\n",
               match.distinct_games, match.sample.games);
  }
  if (const auto& sprt = match.sprt) {
    fmt::print(
        "       SPRT of H0 ({:+} Elo) against H1 ({:+} Elo): {}{}; log likelihood ratio {:.2f}, bounds "
        "+-{:.2f}.\n",
        sprt->elo0(), sprt->elo1(), sprt->verdict_name(),
        sprt->verdict() == arena::Sprt::Verdict::kUndecided ? "" : " accepted", sprt->log_likelihood_ratio(),
        arena::Sprt::kBound);
  }
  std::fflush(stdout);
}

void print_grades(const std::string& player, const std::string& file, const arena::Grades& grades,
                  bool json) {
  const auto per_move = [&](double total) {
    return grades.moves > 0 ? std::optional(total / grades.moves) : std::nullopt;
  };
  if (json) {
    const auto or_null = [](std::optional<double> value) {
      return value ? nlohmann::ordered_json(*value) : nullptr;
    };
    print_json_line({{"player", player},
                     {"file", file},
                     {"positions", grades.positions},
                     {"graded_moves", grades.moves},
                     {"best_move_rate", or_null(per_move(grades.best_moves))},
                     {"result_kept_rate", or_null(per_move(grades.results_kept))},
                     {"mean_disc_loss", or_null(per_move(grades.discs_lost))},
                     {"mean_disc_error", or_null(grades.mean_disc_error)},
                     {"disc_slope", or_null(grades.disc_slope)}});
    return;
  }
  constexpr std::string_view kGradesRow = "{:>9} {:>10} {:>12} {:>11} {:>11} {:>6}  {}\n";
  const auto share = [&](int count) { return grades.moves > 0 ? percent(1.0 * count / grades.moves) : "-"; };
  const auto number = [](std::optional<double> value) { return value ? fmt::format("{:.2f}", *value) : "-"; };
  fmt::print("Player: {}\n", player);
  fmt::print(kGradesRow, "positions", "best move", "result kept", "discs lost", "disc error", "slope",
             "file");
  fmt::print(kGradesRow, grades.positions, share(grades.best_moves), share(grades.results_kept),
             number(per_move(grades.discs_lost)), number(grades.mean_disc_error), number(grades.disc_slope),
             file);
  if (grades.moves < grades.positions) {
    fmt::print("The moves of {} positions are not graded: the file scores none, and the end is far.\n",
               grades.positions - grades.moves);
  }
}

}  // namespace outflank::cli
