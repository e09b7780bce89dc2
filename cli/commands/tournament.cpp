#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "arena/tournament_log.h"
#include "cli/flags/match_flags.h"
#include "cli/program.h"
#include "cli/terminal/player_names.h"
#include "cli/terminal/tournament_report.h"
#include "common/error.h"
#include "model/checkpoints.h"

namespace outflank::cli {
namespace {

constexpr int kDefaultGamesAMatch = 40;

class TournamentCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", texts_,
                       "Players as for eval; a run directory stands for all its kept checkpoints");
    arguments.flag("--final", final_only_, "A run directory stands for its newest checkpoint alone");
    arguments.optional("--zero", zero_, "The player to rate 0, as it was given or as the table names it");
    arguments.optional("--resume", log_file_,
                       "Keep the games in this file as they end, and go on from those that it holds");
    match_flags_.declare(arguments, "Games between each two players (40)");
    arguments.flag("--json", json_, "One JSON object a player");
    flags_.declare(arguments);
  }

  int run() override {
    for (const std::string& text : texts_) enter_all(text);
    if (players_.size() < 2) throw InputError("a tournament needs at least two different players");
    flags_.load(players_);
    arena::TournamentOptions options{match_flags_.prepare(
        {flags_.fixed_game(), flags_.seed(), flags_.threads(), kDefaultGamesAMatch, {log_file_}})};
    if (const Game& game = match_flags_.openings().game(); game.players > 2)
      throw InputError("a tournament gives Elo, which needs a game for two players; use eval for " +
                       game.name());
    match_flags_.admit(players_);
    const std::vector<std::string> names = short_names(players_);
    if (!zero_.empty()) options.zero = zero_among(names);
    std::optional<arena::TournamentLog> log;
    if (!log_file_.empty()) {
      if (log_file_ == "-") throw InputError("--resume takes a file, not standard input");
      check_output(log_file_, {});
      options.log = &log.emplace(log_file_, players_, match_flags_.openings(), options.match);
    }

    return match_flags_.run([&] {
      arena::TournamentResult result = match_flags_.play_tournament(players_, options);
      std::erase_if(result.standings, [](const arena::Standing& standing) { return standing.games() == 0; });
      if (json_) {
        print_tournament_json(result, names, players_);
      } else {
        print_tournament(result, names);
      }
      return result.failure;
    });
  }

 private:
  void enter_all(const std::string& text) {
    const engine::PlayerSpec player = engine::PlayerSpec::parse(text);
    const std::string path = player.model_path();
    if (path.empty() || !model::is_run_directory(path)) {
      enter(player, text);
    } else if (final_only_) {
      const std::filesystem::path newest = model::weights_files(path).back();
      enter(player.with_model(flags_.loader().load(newest), newest.string()), text);
    } else {
      for (const ModelLoader::Kept& checkpoint : flags_.loader().load_kept(path))
        enter(player.with_model(checkpoint.model, checkpoint.path.string()), text);
    }
  }

  void enter(const engine::PlayerSpec& player, const std::string& text) {
    const auto same = std::ranges::find(players_, player.name(), &engine::PlayerSpec::name);
    last_of_text_[text] = static_cast<int>(same - players_.begin());
    if (same == players_.end()) {
      players_.push_back(player);
    } else {
      fmt::print(stderr, "{} is named twice, and plays once\n", player.name());
    }
  }

  [[nodiscard]] int zero_among(const std::vector<std::string>& names) const {
    if (last_of_text_.contains(zero_)) return last_of_text_.at(zero_);
    for (int i = 0; i < names.size(); ++i) {
      if (zero_ == names[i] || zero_ == players_[i].name()) return i;
    }
    throw InputError(fmt::format("--zero {} is none of the players: {}", zero_, fmt::join(names, ", ")));
  }

  std::vector<std::string> texts_;
  std::string zero_;
  std::string log_file_;
  bool final_only_ = false;
  bool json_ = false;
  MatchFlags match_flags_;
  PlayerFlags flags_;
  std::vector<engine::PlayerSpec> players_;
  std::map<std::string, int> last_of_text_;  // the player that each text stands for; of a run, its newest
};

}  // namespace

std::unique_ptr<Command> tournament_command() { return std::make_unique<TournamentCommand>(); }

}  // namespace outflank::cli
