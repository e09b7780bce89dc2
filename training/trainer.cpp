#include "training/trainer.h"

#include <fmt/core.h>

#include "alphabeta/search/value_calibration.h"
#include "common/error.h"
#include "model/history.h"

namespace outflank::training {
using arena::without_calibration;

Trainer::Trainer(const RunConfig& config, const Parts& parts, Clock clock, const Interrupt& interrupt)
    : config_(config),
      budget_(budget_of(config)),
      directory_(parts.directory),
      state_(parts.state),
      totals_(parts.state.totals),
      coordinator_(parts.coordinator),
      reporter_(parts.reporter),
      pool_(parts.pool),
      clock_(std::move(clock)),
      interrupt_(interrupt),
      saved_at_(totals_.seconds),
      rater_(config.ladder, rater_context(), totals_, interrupt) {}

RunSummary Trainer::run() {
  if (directory_.manifest().saves == 0) save(false);  // so the run is a model from the start
  while (true) {
    measured([&] { run_round(); });
    if (must_stop()) return stop();
    const bool save_is_due = totals_.seconds - saved_at_ >= config_.checkpoint.every_seconds;
    // Saved weights are rated too, so that a resumed run has opponents of known strength.
    if (reporter_.has_news() && rater_.is_due(totals_, save_is_due)) rate();
    if (save_is_due || reporter_.line_is_due()) reporter_.write_line();
    if (save_is_due) measured([&] { save(false); });
  }
}

// A run that was stopped while it learned takes up the round there.
void Trainer::run_round() {
  if (budget_.is_finished(totals_)) return;  // a rating may have used up the time
  if (learns_during_play() || !budget_.owes_a_step(totals_)) {
    reporter_.refresh(coordinator_.model());
    if (budget_.has_self_play()) {
      play();
    } else if (!must_stop()) {
      learn();
    }
  }
  if (!learns_during_play()) learn_what_is_owed();
  coordinator_.publish_weights();
}

void Trainer::play() {
  if (state_.teacher && !teacher_plays(config_.teacher, budget_, totals_)) {
    state_.teacher.reset();
    reporter_.log(fmt::format("From {} games on, the new network plays its own games", totals_.games));
  }
  const model::ModelOptions& network = state_.teacher ? state_.teacher->options : config_.model;
  const selfplay::SelfPlay::Plan plan = {
      moves_per_round(config_.selfplay, config_.search.simulations, config_.game, network),
      simulations_at(config_.search, budget_, totals_), budget_.game_limit()};
  constexpr double kGraceSeconds = 0.5;  // in which an ordinary round ends, and so is kept
  const double seconds = std::max(0.0, budget_.seconds_left(totals_)) + kGraceSeconds;

  const Stopwatch playing;
  const std::int64_t positions_before = state_.replay.end();
  const selfplay::Round& round = coordinator_.play(plan, seconds, [&] { learn_what_is_owed(); });
  reporter_.add_round(round, playing.seconds());
  totals_.examples_owed += config_.replay.reuse * static_cast<double>(state_.replay.end() - positions_before);
  totals_.games += std::ssize(round.games);
  totals_.simulations += round.simulations;
  tick();
}

void Trainer::learn_what_is_owed() {
  while (budget_.owes_a_step(totals_) && !must_stop()) learn();
}

void Trainer::learn() {
  const Stopwatch learning;
  const float rate_factor = rate_factor_at(config_.learner, state_.warm_up, budget_, totals_);
  const model::Losses losses = coordinator_.learn(totals_.steps, rate_factor);
  ++totals_.steps;
  totals_.examples_owed -= budget_.examples_per_step();
  reporter_.add_step(losses, rate_factor, learning.seconds());
  tick();
}

RunSummary Trainer::stop() {
  const bool finished = budget_.is_finished(totals_);
  // A line that would split a round's steps is left for the resumed run to write.
  if (finished || learns_during_play() || !budget_.owes_a_step(totals_)) reporter_.write_line();
  save(finished);
  reporter_.log(fmt::format("{} after {} games and {} steps in {}",
                            finished ? "Finished" : "Saved and stopped", totals_.games, totals_.steps,
                            format_duration(totals_.seconds)));
  if (finished && totals_.steps == 0) {
    reporter_.log(
        "Nothing was learned: the budget ended before the first batch was played. Raise it, or lower "
        "search.simulations, selfplay.exact_empties or selfplay.games_per_thread");
  }
  RunSummary summary{totals_, finished};
  if (finished && totals_.steps > 0) summary.ratings = rater_.finish(totals_);
  reporter_.finish(coordinator_.model());
  return summary;
}

RunRater::Context Trainer::rater_context() {
  const auto snapshot = [this] {
    model::Model model = without_calibration(coordinator_.model());
    if (!model.quantised)
      return without_calibration(
          model::make_model(std::make_shared<const model::Weights>(*state_.weights), coordinator_.device()));
    model.exact = model.fast;  // a quantised network is a copy already, and all that a search needs
    model.weights.reset();
    return model;
  };
  const auto load = [this](const std::filesystem::path& path) -> std::optional<model::Model> {
    try {
      return model::load_model(path, model::TorchBackend(coordinator_.device()));
    } catch (const InputError&) {
      return std::nullopt;
    }
  };
  return {
      directory_.path(),
      config_.game,
      pool_.size(),
      random_stream(config_, RandomStream::kLadder),
      snapshot,
      [this, load](std::int64_t steps) { return load(directory_.path() / Manifest::weights_file(steps)); },
      [this](const std::string& message) { reporter_.log(message); },
      config_.start_from,
      [this, load] { return load(config_.start_from); }};
}

void Trainer::rate() {
  const double done = budget_.shown(totals_);
  const std::optional<report::RunRatings::Point> point =
      rater_.rate(totals_, totals_.seconds / (done > 0 ? done : 1));
  tick();
  if (!point) return;
  totals_.elo = point->elo.value;
  reporter_.add_rating(*point);
  reporter_.write_line();
}

void Trainer::save(bool last) {
  const Stopwatch saving;
  reporter_.write_games();
  if (!coordinator_.gather())
    reporter_.log("The ranks' weights had drifted apart, and all now have rank 0's");
  model::note_own_games(*state_.weights, totals_.games);
  if (last) model::note_scale(*state_.weights, alphabeta::true_scale(coordinator_.model()));
  directory_.save(state_, last);
  totals_.checkpoint_seconds += saving.seconds();
  saved_at_ = totals_.seconds + saving.seconds();
}

void Trainer::tick() {
  totals_.seconds = clock_();
  reporter_.tick(budget_.shown(totals_));
}

void Trainer::measured(const std::function<void()>& work) {
  const Stopwatch working;
  const ThreadPool::Usage before = pool_.usage();
  work();
  reporter_.add_work(working.seconds(), before, pool_.usage());
}

}  // namespace outflank::training
