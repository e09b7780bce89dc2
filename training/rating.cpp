#include "training/rating.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "common/error.h"
#include "common/stopwatch.h"
#include "training/schedule.h"

namespace outflank::training {
namespace {

using report::RunRatings;

// Of ladder.time_share. The rest is for the final rating.
constexpr double kCurvePart = 0.4;

// Measuring stops early once an interval is this narrow either way, so a long run uses little of its share.
constexpr double kPointRadius = 40;
constexpr double kFinalRadius = 20;

// A long run could afford more for its first points, but may be stopped long before its end.
constexpr double kEarlyPointSeconds = 0.2;

RunRatings ratings_up_to(const RunRater::Context& context, const report::Totals& start) {
  try {
    RunRatings ratings = RunRatings::read(context.directory);
    ratings.cut_back_to(start.steps);
    return ratings;
  } catch (const InputError& error) {
    context.log(fmt::format("The ratings start afresh: {}", error.what()));
    return {};
  }
}

std::string describe_point(const char* what, const RunRatings::Point& point) {
  return fmt::format(
      "{} {:.0f} ({:.0f} to {:.0f}) at {} simulations, from {} games{}{}", what, point.elo.value,
      point.elo.low, point.elo.high, arena::kLadderSimulations, point.elo_games,
      point.disc_loss ? fmt::format("; {:.2f} discs lost in solved endgames", *point.disc_loss) : "",
      point.solved_disc_error ? fmt::format("; the value is {:.1f} discs off at {} empties",
                                            *point.solved_disc_error, point.solved_empties)
                              : "");
}

// Over one opponent, from a match against copies of it in all the other seats.
arena::Elo lead_of(const arena::Sample& sample, int seats) {
  const auto [value, low, high] = arena::elo_of(sample);
  const auto over_one = [&](double elo) {
    return arena::elo_of_score(arena::score_against_one(arena::score_of_elo(elo), seats));
  };
  return {over_one(value), over_one(low), over_one(high)};
}

}  // namespace

double final_rating_seconds(const LadderOptions& options, double run_seconds) {
  return std::min((1 - kCurvePart) * options.time_share * run_seconds, 60.0);
}

RunRater::RunRater(const LadderOptions& options, Context context, const report::Totals& start,
                   const Interrupt& interrupt)
    : options_(options),
      context_(std::move(context)),
      interrupt_(interrupt),
      ratings_(ratings_up_to(context_, start)),
      curve_(context_.game, static_cast<int>(ratings_.points.size()), ratings_.matches) {
  if (context_.game.traits().has_solver) endgames_.emplace(context_.game);
  if (std::error_code ignored; std::filesystem::exists(context_.directory / RunRatings::kFile, ignored))
    store();
  if (ratings_.points.empty() || options_.time_share == 0) return;
  tried_at_ = ratings_.points.back().seconds;
  due_ = next_point_after(tried_at_);

  // Above the ladder's top level, these are what ties the rest of the curve to its start.
  constexpr int kCheckpointsLoaded = 2;
  for (int point = static_cast<int>(ratings_.points.size()) - 1, loaded = 0;
       point >= 0 && loaded < kCheckpointsLoaded; --point) {
    if (const auto model = context_.kept_checkpoint(ratings_.points[point].steps);
        model && curve_.rating(point)) {
      curve_.attach(point, *model);
      ++loaded;
    }
  }
}

// A twentieth of the time at least, so that the number of points grows only with its logarithm.
double RunRater::next_point_after(double seconds) const {
  return seconds + std::max({std::min(0.3 * seconds, options_.every_seconds), seconds / 20, 0.01});
}

bool RunRater::is_due(const report::Totals& totals, bool will_be_saved) const {
  return totals.seconds >= (will_be_saved ? std::midpoint(tried_at_, due_) : due_);
}

std::optional<RunRatings::Point> RunRater::rate(const report::Totals& totals, double run_seconds) {
  if (options_.time_share == 0) return std::nullopt;
  const Stopwatch stopwatch;
  tried_at_ = totals.seconds;
  due_ = next_point_after(tried_at_);
  int points_left = 1;
  for (double next = due_; next < run_seconds; ++points_left) next = next_point_after(next);
  const double whole = kCurvePart * options_.time_share * run_seconds;
  const double most = std::max(kEarlyPointSeconds, options_.time_share * totals.seconds);
  const auto own_part = [&] {
    return std::min(most, (whole - ratings_.curve_seconds - stopwatch.seconds()) / points_left);
  };
  // A slow network has fewer points, each when enough time has accrued for it.
  const double least = curve_.least_seconds(context_.threads);
  const double accrued = kCurvePart * options_.time_share * totals.seconds - ratings_.curve_seconds;
  if (least > std::max(own_part(), accrued)) return std::nullopt;

  if (endgames_) prepare_suites(whole, most);
  const double seconds = std::max(least, own_part());
  const double start = stopwatch.seconds();
  const model::Model model = context_.snapshot();
  const bool rated = measure(model, totals, kPointRadius, seconds - (stopwatch.seconds() - start));
  ratings_.curve_seconds += stopwatch.seconds();
  if (!rated) return std::nullopt;
  store();
  if (ratings_.points.back().elo_games >= arena::kFewestGamesShown)
    context_.log(describe_point("Elo", ratings_.points.back()));
  return ratings_.points.back();
}

const RunRatings& RunRater::finish(const report::Totals& totals) {
  if (options_.time_share == 0 && options_.closing_games == 0) return ratings_;
  const model::Model model = context_.snapshot();
  if (options_.time_share > 0) {
    ratings_.ends_with_final =
        measure(model, totals, kFinalRadius, final_rating_seconds(options_, totals.seconds));
    store();
    if (ratings_.ends_with_final) context_.log(describe_point("Final Elo", ratings_.points.back()));
  }
  // Whether the run has helped at all matters more than its score against a baseline.
  constexpr double kStartPart = 0.75;
  const Stopwatch closing;
  const double seconds = closing_seconds(totals.seconds);
  if (!context_.start_from.empty()) play_starting_model(model, budget(kStartPart * seconds, totals));
  if (options_.closing_games > 0 && !interrupt_.raised()) {
    const double left = std::max((1 - kStartPart) * seconds, seconds - closing.seconds());
    play_closing_match(model, budget(left, totals));
  }
  return ratings_;
}

void RunRater::play_starting_model(const model::Model& model, const arena::LadderBudget& budget) {
  constexpr int kMostGames = 1000;
  const std::optional<model::Model> start = context_.starting_model();
  if (!start || interrupt_.raised()) return;
  const int seats = context_.game.players;
  const arena::Sample sample = arena::quick_match(arena::ladder_player(model), arena::ladder_player(*start),
                                                  kMostGames / seats * seats, budget, interrupt_)
                                   .sample;
  if (sample.games == 0) return;
  ratings_.start_match = {context_.start_from, sample.games, lead_of(sample, seats)};
  store();
  context_.log(ratings_.start_match->summary());
}

void RunRater::play_closing_match(const model::Model& model, const arena::LadderBudget& budget) {
  const std::string opponent = arena::closing_opponent(context_.game);
  const int games = (options_.closing_games + 1) / 2 * 2;  // in pairs
  const arena::MatchResult match = arena::quick_match(
      engine::PlayerSpec::of(model), engine::PlayerSpec::parse(opponent), games, budget, interrupt_);
  if (match.games.empty() && interrupt_.raised()) return;
  ratings_.closing_match = {opponent,    match.sample.games, match.wins,
                            match.draws, match.losses,       match.sample.score};
  store();
}

arena::LadderBudget RunRater::budget(double seconds, const report::Totals& totals) const {
  Random random = context_.random;
  return {seconds, context_.threads, random.fork(totals.steps).fork(ratings_.matches.size()).next()};
}

// They take at most half of the curve's time, and the value's positions a little at each point.
void RunRater::prepare_suites(double curve_seconds, double most_now) {
  const Stopwatch stopwatch;
  if (!values_) {
    // A resumed run keeps its positions, so that its curve has no step in it.
    const auto earlier =
        std::ranges::find_if(ratings_.points, [](const auto& it) { return it.solved_empties > 0; });
    values_.emplace(context_.game, earlier != ratings_.points.end() ? earlier->solved_empties
                                                                    : arena::ValueSuite::affordable_empties(
                                                                          context_.game, curve_seconds / 6));
  }
  if (!endgames_->ready()) endgames_->prepare(curve_seconds / 3 - endgame_seconds_, interrupt_);
  if (!values_->ready())
    values_->prepare(std::min(most_now, curve_seconds / 2 - endgame_seconds_ - stopwatch.seconds()),
                     interrupt_);
  endgame_seconds_ += stopwatch.seconds();
}

// Makes these weights the curve's newest point, and brings every rating up to date. False if they played no
// game.
bool RunRater::measure(const model::Model& model, const report::Totals& totals, double radius,
                       double seconds) {
  const Stopwatch stopwatch;
  std::vector<RunRatings::Point>& points = ratings_.points;
  if (points.empty() || points.back().steps != totals.steps) {
    curve_.add(model);
    points.push_back({totals.games, totals.steps, totals.seconds});
  } else {
    curve_.attach(static_cast<int>(points.size()) - 1, model);
  }
  if (endgames_ && endgames_->ready() && !interrupt_.raised())
    points.back().disc_loss = endgames_->disc_loss(model);
  if (values_ && values_->ready() && !interrupt_.raised()) {
    points.back().solved_disc_error = values_->disc_error(model);
    points.back().solved_empties = values_->empties();
  }
  curve_.measure(radius, budget(seconds - stopwatch.seconds(), totals), interrupt_);
  if (!curve_.rating(static_cast<int>(points.size()) - 1)) {
    curve_.remove_newest();
    points.pop_back();
    return false;
  }
  ratings_.matches = curve_.pairings();
  for (int point = 0; point < points.size(); ++point) {
    points[point].elo = curve_.rating(point).value_or(points[point].elo);
    points[point].elo_games = curve_.games(point);
  }
  return true;
}

// A measurement is never worth a run, so a failure to write is only a warning.
void RunRater::store() {
  try {
    ratings_.write(context_.directory);
  } catch (const std::exception& error) {
    context_.log(fmt::format("Going on without an up-to-date {}: {}", RunRatings::kFile, error.what()));
  }
}

}  // namespace outflank::training
