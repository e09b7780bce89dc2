#include "training/config/recipe.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/system.h"
#include "model/pattern/architecture.h"

namespace outflank::training {
namespace {

using Values = std::map<std::string, std::string>;

// The structs' own defaults suit this many, which is about two minutes on two cores.
constexpr double kShortRunGames = 250'000;

bool is_pattern(const model::ModelOptions& network) {
  return network.type == model::pattern_architecture().name();
}

int threads_of(const RunConfig& config) { return config.threads > 0 ? config.threads : available_cores(); }

// A default times a power of the run's length in short runs, and never less than the default.
double grown(double usual, double games, double power) {
  return usual * std::pow(std::max(1.0, games / kShortRunGames), power);
}

std::string whole(double number) { return std::to_string(std::llround(number)); }
std::string power_of_two(double number) { return whole(std::exp2(std::round(std::log2(number)))); }

void fit_intervals(double seconds, Values& values) {
  const RunConfig usual;
  const auto at_most_so_many = [&](double least, double count) {
    return whole(std::max(least, seconds / count));
  };
  values["checkpoint.every_seconds"] = whole(std::clamp(seconds / 40, usual.checkpoint.every_seconds, 300.0));
  values["report.every_seconds"] = at_most_so_many(usual.report.every_seconds, 480);
  values["ladder.every_seconds"] = whole(std::max(usual.ladder.every_seconds, 4 * std::sqrt(seconds) - 14));
  // Two cores need this long to place a run's final weights within 50 Elo.
  constexpr double kRatingSeconds = 11;
  const double share = seconds > 0 ? kRatingSeconds / seconds : 0;
  values["ladder.time_share"] = fmt::format("{:.2g}", std::clamp(share, usual.ladder.time_share, 0.09));
}

// More games can afford better targets, and a larger batch averages away more of their noise.
void fit_self_play(double games, double all_games, int threads, Values& values) {
  const RunConfig usual;
  const double simulations = std::min(grown(usual.search.simulations, all_games, 0.35), 128.0);
  const double share_done = 1 - games / all_games;
  values["search.simulations"] = whole(simulations);
  values["search.first_simulations"] = whole(simulations * (1 + share_done) / 2);
  values["selfplay.exact_empties"] =
      whole(usual.selfplay.exact_empties + (simulations >= 22) + (simulations >= 64) + (simulations >= 100));
  values["selfplay.games_per_thread"] =
      power_of_two(std::min(grown(usual.selfplay.games_per_thread, 2 * games / threads, 0.5), 1024.0));
  values["replay.max_positions"] = whole(std::min(grown(4, games / 8, 0.5), 16.0)) + "000000";
  values["learner.batch_size"] =
      power_of_two(std::min(grown(usual.learner.batch_size, all_games, 0.33), 8192.0));
  values["learner.batch_per_thread"] = games / threads >= kShortRunGames / 4 && threads > 4 ? "256" : "0";
  values["report.sample_every_games"] =
      whole(std::max<double>(usual.report.sample_every_games, games / 5000));
}

// A young network is short of examples, and wants quiet targets. A mature one is short of new examples, since
// its games repeat each other, and can average noisier targets that are nearer the truth.
void fit_maturity(double all_games, Values& values) {
  constexpr double kMatureGames = 2'000'000;
  const RunConfig usual;
  const double maturity =
      std::clamp(std::log(all_games / kShortRunGames) / std::log(kMatureGames / kShortRunGames), 0.0, 1.0);
  const auto between = [&](double young, double mature) {
    return fmt::format("{:.2g}", std::lerp(young, mature, maturity));
  };
  values["selfplay.levelling_share"] =
      fmt::format("{:.2f}", 0.25 * std::min(all_games / kShortRunGames, 1.0));
  values["selfplay.random_plies"] = whole(std::lerp(usual.selfplay.random_plies, 16, maturity));
  values["selfplay.td_lambda"] = between(usual.selfplay.td_lambda, 0.7);
  values["search.max_weight"] = between(usual.search.tree.max_weight, 0.8);
  values["search.q_scale"] = between(usual.search.q_scale, 0.5);
  values["replay.reuse"] = between(usual.replay.reuse, 1.5);
  values["learner.value_weight"] = between(usual.learner.value_weight, 40);
}

// A model's weights are the average of all that it has seen. At the full rate, a short run would trade that
// for the average of its own few games, so the rates fall with the run's share of all the games, and the
// window keeps more of them.
void fit_going_on(double share, Values& values) {
  const RunConfig usual;
  const double factor = std::pow(share, 0.75);
  const auto scaled = [&](float rate) { return fmt::format("{:.2g}", rate * factor); };
  values["learner.rate"] = scaled(usual.learner.rate);
  values["learner.embedding_rate"] = scaled(usual.learner.embedding_rate);
  values["learner.factor_rate"] = scaled(usual.learner.factor_rate);
  values["learner.phase_rate"] = scaled(usual.learner.phase_rate);
  values["replay.newest"] = fmt::format("{:.2g}", std::lerp(0.5, usual.replay.newest, share));
}

}  // namespace

double expected_games(const RunConfig& config) {
  constexpr double kGamesPerCoreSecond = 900;  // on 8x8, in a short run; deeper searches play fewer
  constexpr double kEndlessSeconds = 8 * 3600;
  const double squares = config.game.squares();
  const StopOptions& stop = config.stop;
  double games = HUGE_VAL;
  if (stop.games > 0) games = static_cast<double>(stop.games);
  if (stop.steps > 0)
    games = std::min(games, static_cast<double>(stop.steps) * RunConfig().learner.batch_size /
                                (config.replay.reuse * squares));
  if (games != HUGE_VAL) return games;  // so that such a run is the same on every machine
  const double cost = config.model.architecture().relative_cost() * std::pow(squares / 64, 2);
  const double quick =
      kGamesPerCoreSecond / cost * threads_of(config) * (stop.seconds > 0 ? stop.seconds : kEndlessSeconds);
  return quick / grown(1, quick, 0.2);
}

Values fitting_network(const RunConfig& config, const model::ModelOptions* start) {
  model::ModelOptions network = config.model;
  const double length = expected_games(config) / kShortRunGames;
  const bool goes_on = start != nullptr && start->type == network.type;
  if (is_pattern(network) && config.data.batch_share() < 1) {
    // Wider embeddings slow every search at once, and a run that goes on is slow to fill them.
    if (length >= (goes_on ? 8 : 2)) network.embedding = 64;
    if (length >= 4) network.phases = 16;
    if (length >= 24) network.hidden = 64;
  }
  if (goes_on) {
    network.embedding = std::max(network.embedding, start->embedding);
    network.hidden = std::max(network.hidden, start->hidden);
    network.layers = std::max(network.layers, start->layers);
    if (network.phases % start->phases != 0) network.phases = start->phases;
    network.blocks = start->blocks;
    network.channels = start->channels;
    network.global_pooling = start->global_pooling;
  }
  Settings settings;
  settings.section("model", network);
  Values values = settings.values();
  for (const char* const key : {"model.type", "model.margin_weight", "model.value_curve"}) values.erase(key);
  return values;
}

Values fitting_recipe(const RunConfig& config, double earlier_games) {
  Values values;
  fit_intervals(config.stop.seconds, values);
  if (config.data.batch_share() == 1) return values;
  const double games = expected_games(config);
  if (is_pattern(config.model)) {
    fit_self_play(games, games + earlier_games, threads_of(config), values);
    fit_maturity(games + earlier_games, values);
  }
  if (earlier_games > 0) fit_going_on(games / (games + earlier_games), values);
  return values;
}

}  // namespace outflank::training
