// The AlphaZero loop. It goes in short rounds: every thread plays, the finished games join the replay window
// in order, and every thread learns.

#include "training/train.h"

#include <fmt/core.h>

#include <fstream>

#include "arena/ladder.h"
#include "common/error.h"
#include "common/memory.h"
#include "model/learner.h"
#include "model/model.h"
#include "training/footprint.h"
#include "training/models.h"
#include "training/reporter.h"
#include "training/run_directory.h"
#include "training/schedule.h"

namespace outflank {
namespace {

// The learner refuses a loss that is not finite, but a finite one can still give a gradient that is not.
void check_finite(const TensorFile& file) {
  for (const auto& [name, tensor] : file.tensors) {
    if (!tensor.is_finite())
      throw std::runtime_error(name + " is no longer finite; try a lower learner.rate");
  }
}

struct Trainer {
  RunSummary run() {
    if (directory.manifest().saves == 0) save(false);  // so the run is a model from the start
    while (true) {
      if (!owes_a_step(config, totals)) play();
      while (owes_a_step(config, totals) && !must_stop()) learn();
      check_finite(state.weights->file);  // before anything plays with them or saves them
      if (must_stop()) break;
      if (rating_is_due()) rate();
      const bool save_is_due = totals.seconds - saved_at >= config.checkpoint.every_seconds;
      if (save_is_due || reporter.line_is_due(totals)) reporter.write_line(state);
      if (save_is_due) save(false);
    }
    const bool finished = is_finished(config, totals);
    reporter.write_line(state);
    save(finished);
    reporter.finish(make_model(state.weights), totals);
    reporter.log(fmt::format("{} after {} games and {} steps in {}",
                             finished ? "Finished" : "Saved and stopped", totals.games, totals.steps,
                             format_duration(totals.seconds)));
    RunSummary summary{totals, finished};
    if (finished && config.ladder.closing_games > 0 && !interrupt.raised())
      summary.closing_match = play_closing_match();
    return summary;
  }

  void play() {
    const Model model = make_model(state.weights);
    reporter.refresh(model, totals);
    const Stopwatch playing;
    const Round round = state.self_play->play(model.fast, plan_round(config, totals));
    reporter.add_round(round, playing.seconds(), totals);
    const std::int64_t positions_before = state.replay.end();
    state.replay.add(round.examples);
    totals.examples_owed += config.replay.reuse * static_cast<double>(state.replay.end() - positions_before);
    totals.games += std::ssize(round.games);
    totals.simulations += round.simulations;
    tick();
  }

  void learn() {
    const Stopwatch learning;
    const Random random = random_stream(config, Stream::kReplay).fork(totals.steps);
    const float rate_factor = config.learner.rate_factor(totals.steps, budget_spent(config, totals));
    const Losses losses =
        learner.step([&](int part, int count,
                         Examples& examples) { state.replay.sample(count, random.fork(part), examples); },
                     totals.steps, rate_factor);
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
    const Allowance allowed = allowance(config.ladder.time_share * (totals.seconds - rated_at));
    const std::optional<LadderResult> rating =
        climb_ladder(make_model(state.weights), totals.elo, allowed, interrupt);
    tick();
    rated_at = totals.seconds;
    if (!rating) return;
    totals.elo = rating->elo.value;
    reporter.add_rating(*rating);
    reporter.write_line(state);
  }

  MatchResult play_closing_match() {
    const int games = (config.ladder.closing_games + 1) / 2 * 2;  // in pairs
    const Allowance allowed = allowance(closing_seconds(totals.seconds));
    return quick_match(make_model(state.weights), closing_opponent(config.game), games, allowed, interrupt);
  }

  [[nodiscard]] Allowance allowance(double seconds) const {
    return {seconds, pool.size(), random_stream(config, Stream::kLadder).fork(totals.steps).next()};
  }

  void save(bool last) {
    const Stopwatch saving;
    check_finite(state.optimizer);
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
  Learner& learner;
  Reporter& reporter;
  ThreadPool& pool;
  const Interrupt& interrupt;
  Stopwatch stopwatch;
  Totals& totals = state.totals;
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

void check_can_train(const RunConfig& config, const std::filesystem::path& path) {
  check_fits(estimate_footprint(config, config.thread_count()), available_bytes());
  if (!config.start_from.empty() && !Manifest::exists_in(path)) load_starting_weights(config);
}

RunSummary train(const RunConfig& config, const std::filesystem::path& path, const std::string& version,
                 const Interrupt& interrupt) {
  const Stopwatch stopwatch;
  RunDirectory directory(path, config);
  const Manifest saved = directory.manifest();
  const bool finished = is_finished(config, saved.totals);
  if (finished && directory.notes().empty()) return {saved.totals, true};

  ThreadPool pool(config.thread_count());
  RunState state(config, pool);
  if (saved.saves == 0 && !config.start_from.empty()) *state.weights = load_starting_weights(config);
  directory.restore(state);
  Learner learner(*state.weights, state.optimizer, config.learner, pool);

  try {
    directory.begin(version);
    Reporter reporter(path, config, state.totals);
    for (const std::string& note : directory.notes()) reporter.log(note);
    if (finished) return {saved.totals, true};
    reporter.log(fmt::format(
        "{} {}: {}, {} network, {} search, {} thread{} (outflank {})",
        saved.saves > 0 ? fmt::format("Resuming at {} games in", saved.totals.games) : "Training in",
        path.string(), config.game.name(), config.model.type, config.search.type, pool.size(),
        pool.size() == 1 ? "" : "s", version));
    for (const std::string& change : describe_changes(saved, config)) reporter.log(change);
    return Trainer{config, directory, state, learner, reporter, pool, interrupt, stopwatch}.run();
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    give_up(error, directory);
  }
}

}  // namespace outflank
