// The AlphaZero loop. It goes in short rounds: every thread plays, the finished games join the replay window
// in order, and every thread learns. A GPU learns from one round while the next is played. Coordinator does
// the work, on one rank or many.

#include "training/train.h"

#include <fmt/core.h>

#include <fstream>

#include "arena/ladder.h"
#include "common/error.h"
#include "common/memory.h"
#include "training/checkpoint/run_directory.h"
#include "training/cluster/coordinator.h"
#include "training/footprint.h"
#include "training/models.h"
#include "training/reporter.h"
#include "training/schedule.h"

namespace outflank::training {
namespace {

struct Trainer {
  RunSummary run() {
    if (directory.manifest().saves == 0) save(false);  // so the run is a model from the start
    while (true) {
      if (!coordinator.device().is_cpu() || !owes_a_step(config, totals)) play();
      if (coordinator.device().is_cpu()) learn_what_is_owed();
      coordinator.settle();
      if (must_stop()) break;
      if (rating_is_due()) rate();
      const bool save_is_due = totals.seconds - saved_at >= config.checkpoint.every_seconds;
      if (save_is_due || reporter.line_is_due(totals)) reporter.write_line(state);
      if (save_is_due) save(false);
    }
    const bool finished = is_finished(config, totals);
    reporter.write_line(state);
    save(finished);
    reporter.finish(coordinator.model(), totals);
    reporter.log(fmt::format("{} after {} games and {} steps in {}",
                             finished ? "Finished" : "Saved and stopped", totals.games, totals.steps,
                             format_duration(totals.seconds)));
    RunSummary summary{totals, finished};
    if (finished && config.ladder.closing_games > 0 && !interrupt.raised())
      summary.closing_match = play_closing_match();
    return summary;
  }

  void play() {
    reporter.refresh(coordinator.model(), totals);
    const Stopwatch playing;
    const std::int64_t positions_before = state.replay.end();
    const selfplay::Round round = coordinator.play(plan_round(config, totals), [&] { learn_what_is_owed(); });
    reporter.add_round(round, playing.seconds(), totals);
    totals.examples_owed += config.replay.reuse * static_cast<double>(state.replay.end() - positions_before);
    totals.games += std::ssize(round.games);
    totals.simulations += round.simulations;
    tick();
  }

  void learn_what_is_owed() {
    while (owes_a_step(config, totals) && !must_stop()) learn();
  }

  void learn() {
    const Stopwatch learning;

    const float rate_factor = config.learner.rate_factor(totals.steps, budget_spent(config, totals));
    const model::Losses losses = coordinator.learn(totals.steps, rate_factor);
    ++totals.steps;
    totals.examples_owed -= config.learner.batch_size;
    reporter.add_step(losses, rate_factor, learning.seconds());
    tick();
  }

  [[nodiscard]] bool must_stop() const { return interrupt.raised() || is_finished(config, totals); }

  [[nodiscard]] bool rating_is_due() const {
    return config.ladder.time_share > 0 && reporter.has_news(totals) &&
           totals.seconds - rated_at >= config.ladder.every_seconds;
  }

  // A rating may take its share of the time since the last one.
  void rate() {
    const arena::LadderBudget allowed = allowance(config.ladder.time_share * (totals.seconds - rated_at));
    const std::optional<arena::LadderResult> rating =
        arena::rate_on_ladder(coordinator.model(), totals.elo, allowed, interrupt);
    tick();
    rated_at = totals.seconds;
    if (!rating) return;
    totals.elo = rating->elo.value;
    reporter.add_rating(*rating);
    reporter.write_line(state);
  }

  arena::MatchResult play_closing_match() {
    const int games = (config.ladder.closing_games + 1) / 2 * 2;  // in pairs
    const arena::LadderBudget allowed = allowance(closing_seconds(totals.seconds));
    return arena::quick_match(coordinator.model(), arena::closing_opponent(config.game), games, allowed,
                              interrupt);
  }

  [[nodiscard]] arena::LadderBudget allowance(double seconds) const {
    return {seconds, pool.size(), random_stream(config, RandomStream::kLadder).fork(totals.steps).next()};
  }

  void save(bool last) {
    const Stopwatch saving;
    if (!coordinator.gather())
      reporter.log("The ranks' weights had drifted apart, and all now have rank 0's");
    directory.save(state, last);
    totals.checkpoint_seconds += saving.seconds();
    saved_at = totals.seconds + saving.seconds();
  }

  void tick() {
    totals.seconds = earlier_seconds + stopwatch.seconds();
    reporter.show_progress(totals);
  }

  const RunConfig& config;
  RunDirectory& directory;
  RunState& state;
  Coordinator& coordinator;
  Reporter& reporter;
  ThreadPool& pool;
  const Interrupt& interrupt;
  Stopwatch stopwatch;
  report::Totals& totals = state.totals;
  double earlier_seconds = totals.seconds;  // from before a resume
  double saved_at = totals.seconds;
  double rated_at = totals.seconds;
};

std::vector<std::string> describe_changes(const Manifest& saved, const RunConfig& config) {
  std::vector<std::string> changes;
  for (const auto& [key, value] : config.values()) {
    const auto old = saved.config.find(key);
    if (old != saved.config.end() && old->second != value) {
      changes.push_back(fmt::format("{} changes from {} to {}", key, old->second, value));
    }
  }
  return changes;
}

// Nothing is saved after a failure, since the state in memory may be half changed.
[[noreturn]] void give_up(const std::exception& error, const RunDirectory& directory) {
  std::string message =
      dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
  message.resize(std::min(message.size(), message.find('\n')));  // LibTorch appends its stack
  if (directory.manifest().saves > 0) {
    message +=
        fmt::format(". The run stopped; its save at {} games is whole, and the same command resumes from it",
                    directory.manifest().totals.games);
    std::ofstream(directory.path() / RunDirectory::kLog, std::ios::app) << message << '\n';
  }
  throw std::runtime_error(message);
}

}  // namespace

void check_can_train(const RunConfig& config, const std::filesystem::path& path, const Ranks& ranks) {
  Footprint footprint = estimate_footprint(config, thread_count(config, ranks));
  if (!model::device_for(config.model, model::choose_device(config.device)).is_cpu()) footprint.learner = 0;
  check_fits(footprint, available_bytes() / ranks.place().sharers);
  if (config.learner.batch_size < ranks.count())
    throw InputError(
        fmt::format("learner.batch_size must be at least the number of ranks, {}", ranks.count()));
  if (!config.start_from.empty() && !Manifest::exists_in(path)) load_starting_weights(config);
}

RunSummary train(const RunConfig& config, const std::filesystem::path& path, const std::string& version,
                 const Interrupt& interrupt, Ranks& ranks) {
  const Stopwatch stopwatch;
  RunDirectory directory(path, config);
  const Manifest saved = directory.manifest();
  const bool finished = is_finished(config, saved.totals);
  if (finished && directory.notes().empty()) return {saved.totals, true};

  ThreadPool pool(thread_count(config, ranks));
  RunState state(config, pool, ranks);
  if (saved.saves == 0 && !config.start_from.empty()) *state.weights = load_starting_weights(config);
  directory.restore(state);
  Coordinator coordinator(config, state, pool, ranks);

  try {
    directory.begin(version);
    Reporter reporter(path, config, state.totals);
    for (const std::string& note : directory.notes()) reporter.log(note);
    if (finished) return {saved.totals, true};
    reporter.log(fmt::format(
        "{} {}: {}, {} network on {}, {} search, {}{} thread{} (outflank {})",
        saved.saves > 0 ? fmt::format("Resuming at {} games in", saved.totals.games) : "Training in",
        path.string(), config.game.name(), config.model.type, coordinator.device().name(), config.search.type,
        ranks.count() > 1 ? fmt::format("{} ranks of ", ranks.count()) : "", pool.size(),
        pool.size() == 1 ? "" : "s", version));
    for (const std::string& change : describe_changes(saved, config)) reporter.log(change);
    return Trainer{config, directory, state, coordinator, reporter, pool, interrupt, stopwatch}.run();
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    give_up(error, directory);
  }
}

}  // namespace outflank::training
