#include "cli/terminal/tournament_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cli/terminal/json_line.h"

namespace outflank::cli {
namespace {

double score_of(const arena::Standing& standing) {
  return (standing.wins + standing.draws / 2.0) / standing.games();
}

void print_ranking(const arena::TournamentResult& result, const std::vector<std::string>& names) {
  fmt::print("  #    Elo    95% interval  games distinct   wins  draws losses   score  player\n");
  for (int rank = 1; const arena::Standing& standing : result.standings) {
    const auto& elo = standing.elo;
    const std::string interval = elo ? fmt::format("{:.0f} to {:.0f}", elo->low, elo->high) : "";
    fmt::print("{:>3} {:>6} {:>15} {:>6} {:>8} {:>6} {:>6} {:>6} {:>6.1f}%  {}{}{}\n", rank++,
               elo ? fmt::format("{:.0f}", elo->value) : "?", standing.anchor ? "fixed" : interval,
               standing.games(), standing.distinct_games, standing.wins, standing.draws, standing.losses,
               100 * score_of(standing), names[standing.player],
               standing.time_losses > 0 ? fmt::format(" ({} lost on time)", standing.time_losses) : "",
               standing.crashes > 0 ? fmt::format(" ({} lost by crashing)", standing.crashes) : "");
  }
}

void print_unseparated_neighbours(const arena::TournamentResult& result) {
  std::vector<std::string> pairs;
  for (int rank = 1; rank < result.standings.size(); ++rank) {
    const arena::Standing& above = result.standings[rank - 1];
    const arena::Standing& below = result.standings[rank];
    if (above.elo && below.elo && !result.fit.separates(above.player, below.player))
      pairs.push_back(fmt::format("{} and {}", rank, rank + 1));
  }
  if (!pairs.empty()) fmt::print("These games do not separate {}.\n", fmt::join(pairs, ", "));
}

void print_cross_table(const arena::TournamentResult& result, const std::vector<std::string>& names) {
  fmt::print("\nEach row's score against each column, in percent:\n  #");
  for (int rank = 1; rank <= result.standings.size(); ++rank) fmt::print(" {:>3}", rank);
  for (int rank = 1; const arena::Standing& row : result.standings) {
    fmt::print("\n{:>3}", rank++);
    for (const arena::Standing& column : result.standings) {
      const std::optional<double> score = result.score(row.player, column.player);
      fmt::print(" {:>3}", score ? fmt::format("{:.0f}", 100 * *score) : "-");
    }
    fmt::print("  {}", names[row.player]);
  }
  fmt::print("\n");
}

}  // namespace

void print_tournament(const arena::TournamentResult& result, const std::vector<std::string>& names) {
  if (result.standings.empty()) return;
  print_ranking(result, names);
  print_unseparated_neighbours(result);
  print_cross_table(result, names);
}

void print_tournament_json(const arena::TournamentResult& result, const std::vector<std::string>& names,
                           const std::vector<engine::PlayerSpec>& players) {
  for (const arena::Standing& standing : result.standings) {
    nlohmann::ordered_json line = {{"player", players[standing.player].name()},
                                   {"name", names[standing.player]},
                                   {"games", standing.games()},
                                   {"wins", standing.wins},
                                   {"draws", standing.draws},
                                   {"losses", standing.losses},
                                   {"time_losses", standing.time_losses},
                                   {"crashes", standing.crashes},
                                   {"score", score_of(standing)},
                                   {"distinct_games", standing.distinct_games}};
    if (const auto& elo = standing.elo)
      line.update({{"elo", elo->value}, {"elo_low", elo->low}, {"elo_high", elo->high}});
    line["anchor"] = standing.anchor;
    for (const arena::Standing& opponent : result.standings) {
      if (const std::optional<double> score = result.score(standing.player, opponent.player))
        line["scores"][names[opponent.player]] = *score;
    }
    print_json_line(line);
  }
}

}  // namespace outflank::cli
