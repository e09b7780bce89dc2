#include "arena/tournament.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/flags/match_flags.h"
#include "cli/program.h"
#include "cli/terminal/json_line.h"
#include "common/error.h"
#include "common/progress.h"

namespace outflank::cli {
namespace {

constexpr int kDefaultGamesAMatch = 40;

double score_of(const arena::Standing& standing) {
  return (standing.wins + standing.draws / 2.0) / standing.games();
}

void print_standing_json(const arena::Standing& standing, const std::string& name) {
  JsonLine line;
  line.text("player", name).whole("games", standing.games());
  line.whole("wins", standing.wins).whole("draws", standing.draws).whole("losses", standing.losses);
  line.real("score", score_of(standing)).whole("distinct_games", standing.distinct_games);
  if (const auto& elo = standing.elo)
    line.real("elo", elo->value).real("elo_low", elo->low).real("elo_high", elo->high);
  line.flag("anchor", standing.anchor).print();
}

void print_standing_row(const arena::Standing& standing, const std::string& name) {
  const auto& elo = standing.elo;
  const std::string interval = elo ? fmt::format("{:.0f} to {:.0f}", elo->low, elo->high) : "";
  fmt::print("{:>6} {:>15} {:>6} {:>8} {:>6} {:>6} {:>6} {:>6.1f}%  {}\n",
             elo ? fmt::format("{:.0f}", elo->value) : "?", standing.anchor ? "fixed" : interval,
             standing.games(), standing.distinct_games, standing.wins, standing.draws, standing.losses,
             100 * score_of(standing), name);
}

class TournamentCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", players_,
                       "Players as for eval; a run directory stands for all its kept checkpoints");
    match_flags_.declare(arguments, "Games between each two players (40)");
    arguments.flag("--json", json_, "One JSON object a player");
    flags_.declare(arguments);
  }

  int run() override {
    std::vector<engine::PlayerSpec> players = entrants();
    flags_.load(players);
    arena::MatchOptions options = match_flags_.prepare(flags_, players, kDefaultGamesAMatch);
    if (const Game& game = match_flags_.openings().game(); game.players > 2)
      throw InputError("a tournament gives Elo, which needs a game for two players; use eval for " +
                       game.name());
    const std::size_t total = players.size() * (players.size() - 1) / 2 * options.games;
    Progress progress;
    options.progress = [&](int games, double /*points*/) {
      progress.update(static_cast<double>(games) / total, fmt::format("{} of {} games", games, total));
    };
    arena::TournamentResult result =
        arena::play_tournament(players, match_flags_.openings(), options, Interrupt::from_signals(),
                               [&](const arena::MatchResult& match) { match_flags_.record(match); });
    progress.clear();

    std::erase_if(result.standings, [](const arena::Standing& standing) { return standing.games() == 0; });
    if (!json_ && !result.standings.empty()) {
      fmt::print("   Elo    95% interval  games distinct   wins  draws losses   score  player\n");
    }
    for (const arena::Standing& standing : result.standings) {
      (json_ ? print_standing_json : print_standing_row)(standing, players[standing.player].name());
    }
    return match_flags_.finish(result.failure);
  }

 private:
  [[nodiscard]] std::vector<engine::PlayerSpec> entrants() const {
    std::vector<engine::PlayerSpec> players;
    const auto enter = [&](const engine::PlayerSpec& player) {
      if (std::ranges::count(players, player.name(), &engine::PlayerSpec::name) == 0) {
        players.push_back(player);
      } else {
        fmt::print(stderr, "{} is named twice, and plays once\n", player.name());
      }
    };
    for (const std::string& text : players_) {
      const engine::PlayerSpec player = engine::PlayerSpec::parse(text);
      if (player.model_path().empty()) {
        enter(player);
        continue;
      }
      for (const ModelLoader::Kept& checkpoint : flags_.loader().load_kept(player.model_path()))
        enter(player.with_model(checkpoint.model, checkpoint.path));
    }
    if (players.size() < 2) throw InputError("a tournament needs at least two different players");
    return players;
  }

  std::vector<std::string> players_;
  bool json_ = false;
  MatchFlags match_flags_;
  PlayerFlags flags_;
};

}  // namespace

std::unique_ptr<Command> tournament_command() { return std::make_unique<TournamentCommand>(); }

}  // namespace outflank::cli
