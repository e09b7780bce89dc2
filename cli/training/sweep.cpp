#include <fmt/core.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "arena/ladder.h"
#include "arena/stats/seeds.h"
#include "arena/tournament_log.h"
#include "cli/flags/match_flags.h"
#include "cli/flags/models.h"
#include "cli/flags/shared_flags.h"
#include "cli/program.h"
#include "cli/training/sweep_report.h"
#include "common/directory_lock.h"
#include "common/error.h"
#include "common/files.h"
#include "report/sweep_page.h"
#include "training/checkpoint/manifest.h"
#include "training/sweep/sweep_runner.h"

namespace outflank::cli {
namespace {

namespace fs = std::filesystem;
using report::SweepResult;

// The final models, and for each setting the numbers of its own among them.
struct Finalists {
  std::vector<engine::PlayerSpec> players;
  std::vector<std::vector<int>> groups;  // a setting whose runs all failed has none
};

void add_ratings(const Finalists& finalists, const arena::TournamentResult& tournament, SweepResult& result) {
  const auto ratings = arena::rate_groups(tournament.fit, finalists.groups);
  auto rating = ratings.begin();
  for (SweepResult::Setting& setting : result.settings) {
    if (setting.finished_runs() == 0) continue;
    setting.elo = rating->mean;
    if (rating != ratings.begin() && result.settings.front().elo) setting.lead = rating->lead;
    auto member = rating->members.begin();
    for (SweepResult::Run& run : setting.runs) {
      if (run.failure.empty()) run.elo = *member++;
    }
    ++rating;
  }
  result.games_each = tournament.standings.front().games();
}

class SweepCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("CONFIG", config_, "A YAML file or a shipped config, as for train");
    arguments.repeated("--vary", options_.varied, "KEY=A,B...: the values to try for a setting");
    arguments.flag("--one-at-a-time", options_.one_at_a_time,
                   "Try the first values, and each other value on its own, in place of every combination");
    arguments.bounded("--seeds", options_.seeds, 1, 128,
                      "Runs of each setting: the config's seed, and the next ones");
    arguments.required("--dir", directory_, "Where the runs and the results go");
    arguments.repeated("--set", options_.assignments, "KEY=VALUE...: change settings for every run");
    arguments.bounded("--jobs", options_.jobs, 0, 1024,
                      "Runs at a time; 0 is as many as fit if the config sets its threads, and else one");
    threads_.declare(arguments);
    arguments.optional(
        "--player-options", player_options_,
        "How the final models play, as in model:OPTIONS (simulations=50, or none with --clock)");
    match_flags_.declare(arguments, "Games between each two final models (enough for about 1000 each)");
    models_.declare(arguments);
    arguments.flag("--dry-run", dry_run_, "Check every config, list the runs, and stop");
    arguments.flag("--json", json_, "One JSON object a setting");
  }

  int run() override {
    options_.config = config_;
    options_.directory = directory_;
    options_.threads = threads_.count();
    const training::SweepPlan plan = training::plan_sweep(options_);
    const arena::MatchOptions match = prepare_tournament(plan);
    check_directory();
    if (dry_run_) {
      print_sweep_plan(plan, json_);
      return 0;
    }

    std::signal(SIGPIPE, [](int /*signal*/) {});  // a reader that leaves must not end the runs
    fs::create_directories(directory_);
    const DirectoryLock lock(directory_);
    if (!lock.acquire()) throw InputError(fmt::format("another process is sweeping in {}", directory_));
    if (!fs::exists(options_.directory / report::kSweepFile))
      write_file(options_.directory / report::kSweepFile, "{}\n");
    const int status = match_flags_.run([&] {
      const auto failures = training::train_sweep(plan, Interrupt::from_signals());
      if (!Interrupt::from_signals().raised()) rate_and_report(plan, failures, match);
      return "";
    });
    if (status != 0) std::fputs("The sweep is saved. The same command resumes it.\n", stderr);
    return status != 0 ? status : any_failed_ ? 1 : 0;
  }

 private:
  // Before any run starts, so that a mistake in these flags costs nothing.
  arena::MatchOptions prepare_tournament(const training::SweepPlan& plan) {
    constexpr int kGamesOfEachModel = 1000;
    const training::RunConfig& config = plan.settings.front().runs.front().config;
    if (config.game.players > 2) throw InputError("a sweep gives Elo, which needs a game for two players");
    models_.check();
    const int rivals = static_cast<int>(plan.settings.size()) * options_.seeds - 1;
    const arena::MatchOptions match = match_flags_.prepare(
        {config.game, static_cast<std::uint64_t>(config.seed), threads_.count(), kGamesOfEachModel / rivals});
    if (player_options_.empty() && !match.clock)
      player_options_ = fmt::format("simulations={}", arena::kLadderSimulations);
    std::ignore = player_at(".");
    return match;
  }

  [[nodiscard]] engine::PlayerSpec player_at(const std::string& path) const {
    return engine::PlayerSpec::parse(
        fmt::format("model:{}{}path={}", player_options_, player_options_.empty() ? "" : ",", path));
  }

  void check_directory() const {
    std::error_code ignored;
    if (!fs::exists(directory_, ignored) || fs::exists(options_.directory / report::kSweepFile, ignored))
      return;
    if (!fs::is_directory(directory_, ignored))
      throw InputError(fmt::format("--dir {} is not a directory", directory_));
    for (const fs::directory_entry& entry : fs::directory_iterator(directory_)) {
      if (entry.path().extension() == ".partial") continue;  // --save-games, or a start that was killed
      throw InputError(
          fmt::format("{} holds other files, such as {}, and no sweep; choose a new or empty --dir",
                      directory_, entry.path().filename().string()));
    }
  }

  // Loads the run's final model into the finalists, unless it has failed or does so now.
  SweepResult::Run enter(const training::SweepRun& run, std::string failure, Finalists& finalists) const {
    SweepResult::Run entry{run.config.seed, run.directory.lexically_relative(options_.directory),
                           std::move(failure)};
    if (!entry.failure.empty()) return entry;
    try {
      const training::Manifest manifest = training::Manifest::read(run.directory);
      const fs::path checkpoint = run.directory / manifest.checkpoints.back().file;
      finalists.players.push_back(player_at(checkpoint).with_model(models_.load(checkpoint), checkpoint));
      finalists.groups.back().push_back(static_cast<int>(finalists.players.size()) - 1);
      entry.games = manifest.totals.games;
      entry.seconds = manifest.totals.seconds;
    } catch (const InputError& error) {
      entry.failure = error.what();
    }
    return entry;
  }

  void rate_and_report(const training::SweepPlan& plan, const std::map<fs::path, std::string>& failures,
                       const arena::MatchOptions& match) {
    SweepResult result{match_flags_.openings().game().name(), player_options_};
    if (match.clock) {
      result.player_options +=
          fmt::format("{}a clock of {}+{} seconds", player_options_.empty() ? "" : " and ",
                      match.clock->seconds, match.clock->increment);
    }
    Finalists finalists;
    for (const training::SweepSetting& setting : plan.settings) {
      SweepResult::Setting& entry =
          result.settings.emplace_back(SweepResult::Setting{setting.name, setting.values});
      finalists.groups.emplace_back();
      for (const training::SweepRun& run : setting.runs) {
        const auto failure = failures.find(run.directory);
        entry.runs.push_back(enter(run, failure == failures.end() ? "" : failure->second, finalists));
        if (entry.runs.back().failure.empty()) continue;
        any_failed_ = true;
        std::fputs(fmt::format("{} failed: {}\n", run.directory.string(), entry.runs.back().failure).c_str(),
                   stderr);
      }
      if (finalists.groups.back().empty()) finalists.groups.pop_back();
    }
    if (finalists.players.size() < 2)
      throw std::runtime_error("fewer than two runs finished, so there is nothing to compare");

    match_flags_.admit(finalists.players);
    arena::TournamentLog log = open_log(finalists.players, match);
    const arena::TournamentResult tournament =
        match_flags_.play_tournament(finalists.players, {match, 0, &log});
    if (Interrupt::from_signals().raised()) return;
    add_ratings(finalists, tournament, result);
    report::write_sweep_files(directory_, result);
    print_sweep(result, directory_, json_);
  }

  // A sweep that has gained runs, or trained them further, needs a new tournament.
  arena::TournamentLog open_log(const std::vector<engine::PlayerSpec>& players,
                                const arena::MatchOptions& match) {
    const fs::path path = options_.directory / "tournament.jsonl";
    try {
      return {path, players, match_flags_.openings(), match};
    } catch (const arena::OtherTournament&) {
      fs::rename(path, options_.directory / "tournament.previous.jsonl");
      return {path, players, match_flags_.openings(), match};
    }
  }

  std::string config_;
  std::string directory_;
  std::string player_options_;
  training::SweepOptions options_;
  ThreadsFlag threads_;
  MatchFlags match_flags_;
  ModelLoader models_;
  bool dry_run_ = false;
  bool json_ = false;
  bool any_failed_ = false;
};

}  // namespace

std::unique_ptr<Command> sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace outflank::cli
