#include "cli/training/run_comparer.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "arena/checkpoint_ratings.h"
#include "arena/ladder.h"
#include "arena/stats/seeds.h"
#include "arena/tournament_log.h"
#include "common/error.h"
#include "common/progress.h"
#include "training/checkpoint/manifest.h"

namespace outflank::cli {
namespace {

using report::Comparison;
using SavedCheckpoint = training::Manifest::Checkpoint;

constexpr double kFinalsPart = 0.6;  // of a limited time

std::int64_t steps_of(const SavedCheckpoint& checkpoint) {
  return std::stoll(checkpoint.file.substr(checkpoint.file.rfind('-') + 1));
}

// The newest, and before it up to `earlier` trained ones, each from at most two thirds as far into the run as
// the next. Oldest first.
std::vector<SavedCheckpoint> spaced_checkpoints(const std::vector<SavedCheckpoint>& kept, int earlier) {
  std::vector<SavedCheckpoint> spaced = {kept.back()};
  for (auto older = kept.rbegin() + 1; older != kept.rend(); ++older) {
    if (steps_of(*older) > 0 && 3 * steps_of(*older) <= 2 * steps_of(spaced.back())) spaced.push_back(*older);
  }
  const int last = static_cast<int>(spaced.size()) - 1;
  std::vector<SavedCheckpoint> chosen;
  for (int i = std::min(earlier, last); i > 0; --i)
    chosen.push_back(spaced[i * last / std::min(earlier, last)]);
  chosen.push_back(kept.back());
  return chosen;
}

// A sweep that has gained runs, or trained them further, needs a new tournament.
std::unique_ptr<arena::TournamentLog> open_sweep_log(const std::filesystem::path& sweep,
                                                     const std::string& name,
                                                     const std::vector<engine::PlayerSpec>& players,
                                                     arena::Openings& openings,
                                                     const arena::MatchOptions& match) {
  if (sweep.empty()) return nullptr;
  const std::filesystem::path path = sweep / (name + ".jsonl");
  try {
    return std::make_unique<arena::TournamentLog>(path, players, openings, match);
  } catch (const arena::OtherTournament&) {
    std::filesystem::rename(path, sweep / (name + ".previous.jsonl"));
    return std::make_unique<arena::TournamentLog>(path, players, openings, match);
  }
}

int games_played_by(const arena::CheckpointField& field, int player) {
  int games = 0;
  for (const auto& [first, second, sample] : field.pairings) {
    if (first == player || second == player) games += sample.games;
  }
  return games;
}

void rate_settings(const arena::RatingFit& fit, const std::vector<std::vector<int>>& groups,
                   std::vector<Comparison::Setting>& settings) {
  const std::vector<arena::GroupRating> ratings = arena::rate_groups(fit, groups);
  auto rating = ratings.begin();
  for (Comparison::Setting& setting : settings) {
    if (setting.finished_runs() == 0) continue;
    setting.elo = rating->mean;
    setting.is_strongest = rating->is_strongest;
    if (rating != ratings.begin() && settings.front().elo) setting.lead = rating->lead;
    ++rating;
  }
}

}  // namespace

// The runs that could be loaded.
struct RunComparer::Entrants {
  [[nodiscard]] std::vector<int> finals() const {
    std::vector<int> players(field.runs.size());
    std::ranges::transform(field.runs, players.begin(), [](const auto& run) { return run.back(); });
    return players;
  }

  // An earlier checkpoint with too few games is left out.
  void rate_checkpoints(const arena::RatingFit& fit) const {
    const std::vector<int> reference = finals();
    for (int run = 0; run < runs.size(); ++run) {
      std::vector<Comparison::Checkpoint> rated;
      for (int i = 0; i < field.runs[run].size(); ++i) {
        const int player = field.runs[run][i];
        const int games = games_played_by(field, player);
        if (player != reference[run] && (!fit.ratings[player] || games < arena::kFewestGamesShown)) continue;
        rated.push_back(runs[run]->checkpoints[i]);
        rated.back().elo = arena::rating_against(fit, player, reference);
        rated.back().games_played = games;
      }
      runs[run]->checkpoints = std::move(rated);
    }
  }

  arena::CheckpointField field;
  std::vector<Comparison::Run*> runs;    // as the field's
  std::vector<std::vector<int>> groups;  // the final models of each setting that has any
};

void RunComparer::declare(Arguments& arguments, const std::string& options_help) {
  threads_.declare(arguments);
  arguments.optional("--player-options", player_options_,
                     "How the models play, as in model:OPTIONS " + options_help);
  match_flags_.declare(arguments, "Games between each two final models (enough for about 1000 each)");
  models_.declare(arguments);
}

void RunComparer::prepare(const Plan& plan) {
  constexpr int kGamesOfEachModel = 1000;
  plan_ = plan;
  if (match_flags_.any_given()) plan_.seconds = Plan().seconds;
  models_.check();
  match_ = match_flags_.prepare({plan.game, plan.seed, threads(), kGamesOfEachModel / (plan.runs - 1)});
  if (player_options_.empty() && !match_.clock) player_options_ = plan.player_options;
  std::ignore = player_at(".");
}

engine::PlayerSpec RunComparer::player_at(const std::string& path) const {
  return engine::PlayerSpec::parse(
      fmt::format("model:{}{}path={}", player_options_, player_options_.empty() ? "" : ",", path));
}

bool RunComparer::rate(Comparison& comparison) {
  comparison.game = plan_.game.name();
  comparison.player_options = player_options_;
  if (match_.clock) {
    comparison.player_options +=
        fmt::format("{}a clock of {}+{} seconds", player_options_.empty() ? "" : " and ",
                    match_.clock->seconds, match_.clock->increment);
  }
  if (comparison.player_options.empty()) comparison.player_options = "the options that eval gives a model";

  Entrants entrants;
  for (Comparison::Setting& setting : comparison.settings) {
    std::vector<int> group;
    for (Comparison::Run& run : setting.runs) {
      if (run.failure.empty()) enter(run, entrants);
      if (run.failure.empty()) group.push_back(entrants.field.runs.back().back());
    }
    if (!group.empty()) entrants.groups.push_back(std::move(group));
  }
  if (entrants.runs.size() < 2) return false;

  match_flags_.admit(entrants.field.players);
  play_finals(entrants);
  const std::vector<int> finals = entrants.finals();
  comparison.games_each = games_played_by(entrants.field, finals.front());
  if (!Interrupt::from_signals().raised()) play_checkpoints(entrants);
  const arena::RatingFit fit = arena::fit_of(entrants.field);
  const auto is_rated = [&](int player) { return fit.ratings[player].has_value(); };
  if (Interrupt::from_signals().raised() || !std::ranges::all_of(finals, is_rated)) return false;
  entrants.rate_checkpoints(fit);
  rate_settings(fit, entrants.groups, comparison.settings);
  return true;
}

void RunComparer::enter(Comparison::Run& run, Entrants& entrants) const {
  constexpr int kMostEarlier = 96;  // of all the runs together, since they are all in memory
  constexpr int kMostEarlierOfARun = 6;
  const std::filesystem::path directory = plan_.sweep / run.directory;
  std::vector<engine::PlayerSpec> players;
  try {
    const training::Manifest manifest = training::Manifest::read(directory);
    if (manifest.checkpoints.empty()) throw InputError(directory.string() + " has no checkpoint yet");
    for (const SavedCheckpoint& saved :
         spaced_checkpoints(manifest.checkpoints, std::min(kMostEarlierOfARun, kMostEarlier / plan_.runs))) {
      const std::string file = (directory / saved.file).string();
      const model::Model model = models_.load(file);
      const bool is_final = saved.file == manifest.checkpoints.back().file;
      players.push_back(
          player_at(file).with_model(is_final ? model : arena::without_calibration(model), file));
      run.checkpoints.push_back({saved.games, steps_of(saved), saved.seconds});
    }
    run.checkpoints.back() = {manifest.totals.games, manifest.totals.steps, manifest.totals.seconds};
  } catch (const InputError& error) {
    run.failure = error.what();
    run.checkpoints.clear();
    return;
  }
  entrants.runs.push_back(&run);
  entrants.field.runs.emplace_back();
  for (engine::PlayerSpec& player : players) {
    entrants.field.runs.back().push_back(static_cast<int>(entrants.field.players.size()));
    entrants.field.players.push_back(std::move(player));
  }
}

void RunComparer::play_finals(Entrants& entrants) {
  const std::vector<int> finals = entrants.finals();
  std::vector<engine::PlayerSpec> players;
  players.reserve(finals.size());
  for (const int player : finals) players.push_back(entrants.field.players[player]);
  arena::MatchOptions match = match_;
  match.seconds = kFinalsPart * plan_.seconds / static_cast<double>(finals.size() * (finals.size() - 1)) * 2;
  const auto log = open_sweep_log(plan_.sweep, "tournament", players, match_flags_.openings(), match);
  const arena::TournamentResult tournament = match_flags_.play_tournament(players, {match, 0, log.get()});
  for (const auto& [first, second, sample] : tournament.pairings)
    entrants.field.pairings.push_back({finals[first], finals[second], sample});
}

void RunComparer::play_checkpoints(Entrants& entrants) {
  constexpr int kMostGames = 32;  // of one match
  arena::CheckpointField& field = entrants.field;
  const auto matches =
      static_cast<int>(field.players.size() - field.runs.size()) * arena::kMatchesOfACheckpoint;
  if (matches == 0) return;
  arena::MatchOptions match = match_;
  match.games = std::clamp(match.games / 2 * 2, arena::kFewestGamesShown, kMostGames);
  match.seconds = (1 - kFinalsPart) * plan_.seconds / matches;
  Progress progress;
  match.progress = [&, total = matches * match.games](int games, double /*points*/) {
    progress.update(1.0 * games / total, fmt::format("{} of {} games of earlier checkpoints", games, total));
  };
  const auto log = open_sweep_log(plan_.sweep, "checkpoints", field.players, match_flags_.openings(), match);
  arena::play_checkpoints(field, match_flags_.openings(), match, log.get(), Interrupt::from_signals());
}

}  // namespace outflank::cli
