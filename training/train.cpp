// Opens a run: checks that it can be trained, reads what it needs, and hands it to the loop in trainer.cpp.

#include "training/train.h"

#include <fmt/core.h>
#include <hwy/targets.h>

#include <fstream>

#include "common/error.h"
#include "common/system.h"
#include "model/history.h"
#include "training/footprint.h"
#include "training/start_from.h"
#include "training/trainer.h"

namespace outflank::training {
namespace {

// The config with the batch that the job's threads call for.
RunConfig scaled_for(RunConfig config, const Ranks& ranks) {
  config.learner.batch_size = config.scaling.batch_size(config.learner.batch_size,
                                                        thread_count(config.threads, ranks) * ranks.count());
  return config;
}

// Returns the memory that this rank has left for the data files, which are about `data_bytes`.
double check_memory(const RunConfig& config, const Ranks& ranks, double data_bytes) {
  Footprint footprint = estimate_footprint(config, thread_count(config.threads, ranks));
  if (!model::choose_device(config.device).is_cpu()) footprint.learner = 0;
  footprint.data = data_bytes;
  const double available = available_bytes() / ranks.place().local_count;
  check_fits(footprint, available);
  return available - footprint.total() + data_bytes;
}

void check_without_self_play(const RunConfig& config) {
  if (config.data.files.empty())
    throw InputError("data.share is 1, so data.files must name something to learn");
  if (config.stop.games > 0 && config.stop.seconds == 0 && config.stop.steps == 0)
    throw InputError(
        "at data.share 1 no games are played, so set stop.seconds or stop.steps, not stop.games");
}

void check_starting_model(const RunConfig& config) {
  if (can_hold(config.model, load_starting_model(config.start_from, config.game))) return;
  if (budget_of(config).has_self_play() && config.teacher.share > 0) return;
  throw InputError(fmt::format(
      "start_from: {} is another network, which can teach only by playing; that needs teacher.share above 0 "
      "and data.share below 1",
      config.start_from));
}

Inputs read_inputs(const RunConfig& config, const Manifest& saved, const Ranks& ranks,
                   const Interrupt& interrupt) {
  const double room = check_memory(config, ranks, data_footprint(config.data.files, config.game));
  Inputs inputs(config.game,
                {config.game, config.model.scale(config.game), config.data, room, config.replay.symmetries},
                saved.saves > 0 ? saved.inputs : decltype(saved.inputs)());
  inputs.read_openings(config.selfplay.openings);
  inputs.read_data(config.data.files, interrupt);
  return inputs;
}

// A new config may put the schedule above where the saved one had it. The rate then climbs from there.
WarmUp warm_up_after(const Manifest& saved, const RunConfig& config) {
  if (saved.totals.steps == 0) return saved.warm_up;
  RunConfig before;
  before.apply(saved.settings());
  before.learner.batch_size = config.learner.batch_size;
  const auto rate_under = [&](const RunConfig& some) {
    return some.learner.rate * rate_factor_at(some.learner, saved.warm_up, budget_of(some), saved.totals);
  };
  if (rate_under(config) <= rate_under(before)) return saved.warm_up;
  return {saved.totals.steps, rate_under(before) / config.learner.rate};
}

std::vector<std::string> describe_changes(const Manifest& saved, const RunConfig& config,
                                          const Machine& now) {
  std::vector<std::string> changes;
  if (saved.saves == 0) return changes;
  const std::map<std::string, std::string> before = saved.settings();
  for (const auto& [key, value] : config.values()) {
    const auto old = before.find(key);
    if (old == before.end() || old->second == as_recorded(value) || key == "start_from") continue;
    changes.push_back(fmt::format("{} changes from {} to {}", key, old->second.empty() ? "none" : old->second,
                                  value.empty() ? "none" : value));
  }
  if (!saved.machines.empty() && !saved.machines.back().is_like(now))
    changes.push_back("Until now it ran with " + saved.machines.back().description());
  return changes;
}

void log_start(Reporter& reporter, const RunConfig& config, const RunDirectory& directory,
               const RunState& state) {
  const Manifest& manifest = directory.manifest();
  const Machine& machine = manifest.machines.back();
  reporter.log(fmt::format(
      "{} {}: {}, {} network on {}, {} search, {}",
      manifest.saves > 0 ? fmt::format("Resuming at {} games in", state.totals.games) : "Training in",
      directory.path().string(), config.game.name(), config.model.type, machine.device, config.search.type,
      machine.description()));
  if (state.teacher) {
    reporter.log(
        fmt::format("The model of start_from is another network, so it plays the games of the first "
                    "{:.0f}% of the run, and this one learns from them",
                    100 * config.teacher.share));
  }
  constexpr int kLeastPerThread = 64;  // below this, most of a step is the update, which few threads share
  if (machine.device == model::Device().name() && machine.threads * machine.ranks > 8 &&
      config.learner.batch_size < kLeastPerThread * machine.threads * machine.ranks) {
    reporter.log(
        fmt::format("A batch of {} leaves most of these threads idle; try learner.batch_per_thread=256",
                    config.learner.batch_size));
  }
}

Reporter::Options reporter_options(const RunConfig& config, const Inputs& inputs,
                                   const Coordinator& coordinator, int threads) {
  Reporter::Options options{config.report, config.learner.rate, threads, budget_of(config).has_self_play()};
  if (inputs.data.held_out.size() == 0) return options;
  constexpr int kSample = 2048;  // the same for every line, so that lines can be compared
  model::Examples sample = model::no_examples(config.game);
  inputs.data.held_out.sample(kSample, Random(), sample);
  options.held_out_loss = [&coordinator, sample] {
    return dataset::held_out_loss(coordinator.model(), sample);
  };
  return options;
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

// A run that was stopped part of the way has a high learning rate, and its weights are far from their best.
void check_schedule_has_ended(const Manifest& saved, const std::filesystem::path& path) {
  RunConfig before;
  before.apply(saved.settings());
  if (saved.totals.steps == 0 || budget_of(before).is_used_up(saved.totals)) return;
  throw InputError(
      fmt::format("{} was stopped at {} games, {} steps and {:.0f} seconds, which is past this budget, so "
                  "its learning rate "
                  "could not come down. To end it soon, give it about a quarter more than it has used",
                  path.string(), saved.totals.games, saved.totals.steps, saved.totals.seconds));
}

// A finished run needs no training, but its directory may need mending.
RunSummary mend_finished(const RunConfig& config, RunDirectory& directory) {
  if (!directory.notes().empty()) {
    directory.mend();
    ThreadPool pool(1);
    RunState state(config, pool);
    state.totals = directory.manifest().totals;
    Reporter reporter(directory.path(), {config.report}, state);
    for (const std::string& note : directory.notes()) reporter.log(note);
  }
  return {directory.manifest().totals, true, true, report::RunRatings::read_or_none(directory.path())};
}

}  // namespace

void check_can_train(const RunConfig& config, const std::filesystem::path& path, const Ranks& ranks) {
  const bool is_new = !Manifest::exists_in(path);  // a finished run needs none of its inputs
  if (config.data.share == 1) check_without_self_play(config);
  const RunConfig scaled = scaled_for(config, ranks);
  check_memory(scaled, ranks, is_new ? data_footprint(config.data.files, config.game) : 0);
  if (scaled.learner.batch_size < ranks.count())
    throw InputError(
        fmt::format("learner.batch_size must be at least the number of ranks, {}", ranks.count()));
  if (is_new && !config.start_from.empty()) check_starting_model(config);
  if (is_new) Inputs(config.game, {config.game, {}, {}, 0}).read_openings(config.selfplay.openings);
}

RunSummary train(const RunConfig& asked, const std::filesystem::path& path, const std::string& version,
                 const Interrupt& interrupt, Ranks& ranks, const Clock& clock) {
  double started_at = clock();
  RunDirectory directory(path, asked);
  const Manifest saved = directory.manifest();
  const RunConfig config = scaled_for(asked, ranks);
  if (budget_of(config).is_used_up(saved.totals)) check_schedule_has_ended(saved, path);
  if (budget_of(config).is_finished(saved.totals)) return mend_finished(config, directory);

  const double reading_at = clock();
  Inputs inputs = read_inputs(config, saved, ranks, interrupt);
  if (interrupt.raised()) return {saved.totals, false};
  started_at += clock() - reading_at;  // every resume reads them again, so that is no part of the budget

  ThreadPool pool(thread_count(config.threads, ranks));
  RunState state(config, pool, ranks);
  if (saved.saves == 0 && !config.start_from.empty())
    start_from(load_starting_model(config.start_from, config.game), state);
  directory.restore(state);
  model::note_scale(*state.weights, config.model.scale(config.game));
  state.weights->set_search_settings(config.search.settings_for_play());
  state.warm_up = warm_up_after(saved, config);
  Coordinator coordinator(config, state, inputs, pool, ranks, interrupt);
  const Machine machine{saved.totals.games,
                        saved.totals.steps,
                        pool.size(),
                        ranks.count(),
                        coordinator.device().name(),
                        hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()),
                        version};
  try {
    directory.begin(machine, inputs.extents, state.warm_up);
    Reporter reporter(path, reporter_options(config, inputs, coordinator, pool.size()), state);
    for (const std::string& note : directory.notes()) reporter.log(note);
    log_start(reporter, config, directory, state);
    for (const std::string& change : describe_changes(saved, asked, machine)) reporter.log(change);
    for (const std::string& note : inputs.notes) reporter.log(note);
    const Clock run_seconds = [&] { return saved.totals.seconds + (clock() - started_at); };
    return Trainer(config, {directory, state, coordinator, reporter, pool}, run_seconds, interrupt).run();
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    give_up(error, directory);
  }
}

}  // namespace outflank::training
