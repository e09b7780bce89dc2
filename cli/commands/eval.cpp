#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "arena/match_json.h"
#include "arena/record_file.h"
#include "cli/flags/match_flags.h"
#include "cli/program.h"
#include "cli/terminal/eval_report.h"
#include "cli/terminal/json_line.h"
#include "common/error.h"
#include "common/progress.h"
#include "engine/protocols/process.h"

namespace outflank::cli {
namespace {

constexpr int kDefaultGames = 200;
constexpr int kDefaultSprtGames = 20'000;

std::optional<arena::Sprt> parse_sprt(const std::string& text) {
  if (text.empty()) return std::nullopt;
  std::istringstream stream(text);
  double elo0 = 0;
  double elo1 = 0;
  char comma = 0;
  stream >> elo0 >> comma >> elo1;
  if (!stream || !stream.eof() || comma != ',' || !arena::Sprt::accepts(elo0, elo1)) {
    throw InputError(
        fmt::format("--sprt takes ELO0,ELO1, rising and within +-2000, such as 0,10; not '{}'", text));
  }
  return arena::Sprt(elo0, elo1);
}

class EvalCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", player_, kPlayerHelp);
    arguments.optional("--opponent", opponents_, "Play a match against each of these players");
    match_flags_.declare(arguments, "Games against each opponent (200; with --sprt, at most 20000)");
    match_flags_.declare_opponent_clock(arguments);
    arguments.optional("--sprt", sprt_,
                       "ELO0,ELO1: stop once it is clear which of the two leads fits better");
    arguments.optional("--positions", positions_,
                       "Instead, grade the player's moves and values in this file's positions");
    arguments.optional("--empties", empties_,
                       "With --positions: take each game where it has this many empties");
    arguments.flag("--json", json_, "One JSON object a line");
    flags_.declare(arguments);
  }

  int run() override {
    if (opponents_.empty() == positions_.empty()) {
      throw InputError("eval takes either --opponent PLAYER or --positions FILE");
    }
    return positions_.empty() ? play_matches() : grade_positions();
  }

 private:
  int play_matches() {
    if (!empties_.empty()) throw InputError("--empties goes with --positions, not --opponent");
    const std::optional<arena::Sprt> sprt = parse_sprt(sprt_);
    std::vector<engine::PlayerSpec> players = {engine::PlayerSpec::parse(player_)};
    for (const std::string& opponent : opponents_) players.push_back(engine::PlayerSpec::parse(opponent));
    flags_.load(players);
    arena::MatchOptions options = match_flags_.prepare(
        {flags_.fixed_game(), flags_.seed(), flags_.threads(), sprt ? kDefaultSprtGames : kDefaultGames});
    options.sprt = sprt;
    if (sprt && match_flags_.openings().game().players > 2)
      throw InputError("--sprt compares Elo, which needs a game for two players");
    match_flags_.admit(players);
    return match_flags_.run([&] { return play_each_opponent(players, options); });
  }

  // Returns an engine's failure, or nothing.
  std::string play_each_opponent(const std::vector<engine::PlayerSpec>& players,
                                 arena::MatchOptions options) {
    const Interrupt& interrupt = Interrupt::from_signals();
    std::string failure;
    for (int i = 1; i < players.size() && failure.empty() && !interrupt.raised(); ++i) {
      const std::string opponent = players[i].name();
      Progress progress;
      options.progress = [&](int games, double points) {
        progress.update(options.sprt ? -1 : static_cast<double>(games) / options.games,
                        fmt::format("{:.5g} points in {} games against {}", points, games, opponent));
      };
      const arena::MatchResult match =
          arena::play_match(players[0], players[i], match_flags_.openings(), options, interrupt);
      progress.clear();
      match_flags_.record(match);
      failure = match.failure;
      if (match.games.empty()) continue;
      if (json_) {
        print_json_line(arena::match_json(players[0].name(), opponent, match));
      } else {
        if (i == 1) print_match_heading(players[0].name(), match.seats);
        print_match_row(opponent, match, options.clock_of(1).has_value());
      }
    }
    return failure;
  }

  int grade_positions() {
    if (match_flags_.any_given() || !sprt_.empty()) {
      throw InputError(
          "--games, --clock, --opponent-clock, --openings, --opening-plies, --save-games and --sprt go with "
          "--opponent");
    }
    const engine::PlayerSpec player = flags_.load(player_);
    const std::vector<engine::LiveGame> problems = read_problems();
    const Interrupt& interrupt = Interrupt::from_signals();
    Progress progress;
    const auto show = [&](int graded) {
      progress.update(static_cast<double>(graded) / problems.size(), fmt::format("{} positions", graded));
    };
    const arena::Grades grades =
        arena::grade(player, problems, {flags_.seed(), flags_.threads(), show}, interrupt);
    progress.clear();
    if (grades.positions > 0) print_grades(player.name(), positions_, grades, json_);
    if (!grades.failure.empty()) throw engine::EngineError(grades.failure);
    return interrupt.exit_status();
  }

  [[nodiscard]] std::vector<engine::LiveGame> read_problems() const {
    const std::optional<int> empties = whole_number("--empties", empties_, 1, kMaxSize * kMaxSize);
    const std::vector<records::Record> records = arena::read_one_game(positions_, flags_.fixed_game());
    if (!records.front().start.traits().has_solver)
      throw InputError("--positions needs the solver, which does not play " +
                       records.front().start.game().name());
    std::vector<engine::LiveGame> problems;
    for (const records::Record& record : records) {
      if (std::optional<engine::LiveGame> problem = arena::problem_of(record, empties))
        problems.push_back(std::move(*problem));
    }
    if (problems.size() == records.size()) return problems;
    const std::string note = fmt::format("{}: {} of its {} records have no move to grade{}", positions_,
                                         records.size() - problems.size(), records.size(),
                                         empties ? fmt::format(" at {} empties", *empties)
                                                 : "; --empties N takes a position from a finished game");
    if (problems.empty()) throw InputError(note);
    fmt::print(stderr, "{}\n", note);
    return problems;
  }

  std::string player_;
  std::vector<std::string> opponents_;
  std::string sprt_;
  std::string positions_;
  std::string empties_;
  bool json_ = false;
  MatchFlags match_flags_;
  PlayerFlags flags_;
};

}  // namespace

std::unique_ptr<Command> eval_command() { return std::make_unique<EvalCommand>(); }

}  // namespace outflank::cli
