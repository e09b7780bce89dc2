#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "arena/tournament.h"
#include "cli/flags/output_flag.h"
#include "cli/flags/player_flags.h"
#include "records/writer.h"

namespace outflank::cli {

// What eval, tournament and sweep share: --games, --clock, --openings, --opening-plies and --save-games.
class MatchFlags {
 public:
  // What the command's other flags have settled.
  struct Context {
    std::optional<Game> game;  // nothing leaves it to the openings' file
    std::uint64_t seed = 0;
    int threads = 1;
    int default_games = 0;
    Inputs inputs;  // what --save-games must not be, besides the openings
  };

  void declare(Arguments& arguments, const std::string& games_help);
  void declare_opponent_clock(Arguments& arguments);  // for matches of one player against others
  [[nodiscard]] bool any_given() const;

  // Checks the flags and the files. Throws InputError. From here on, signals raise Interrupt::from_signals().
  arena::MatchOptions prepare(const Context& context);

  // Checks that the players can play these games, tries each external engine, and puts those on the clock
  // who have one. The first is the player, and the rest its opponents. Throws InputError or EngineError.
  void admit(std::vector<engine::PlayerSpec>& players);

  arena::Openings& openings() { return *openings_; }

  // Calls `play`, which returns an engine's failure or nothing, and then throws the failure or returns
  // the exit status.
  int run(const std::function<std::string()>& play);

  // These are for `play` to call. record() adds the games to the file at once. A tournament shows its
  // progress and records its matches.
  void record(const arena::MatchResult& match);
  arena::TournamentResult play_tournament(const std::vector<engine::PlayerSpec>& players,
                                          arena::TournamentOptions options);

 private:
  void read_openings(const Context& context);
  void open_games_file(Inputs inputs);
  void note_saved_games();

  std::string games_;
  std::string clock_;
  std::string opponent_clock_;
  std::string openings_file_;
  std::string opening_plies_;
  std::string games_file_;
  std::unique_ptr<arena::Openings> openings_;
  std::optional<records::RecordWriter> writer_;
  std::multiset<std::size_t> saved_before_;  // hashes of the file's games, which a resumed tournament has too
  std::optional<int> recorded_;              // games, once a match has been played
};

}  // namespace outflank::cli
