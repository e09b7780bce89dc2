#include "training/reporter.h"

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "common/files.h"
#include "common/memory.h"
#include "records/writer.h"
#include "training/checkpoint/run_directory.h"
#include "training/schedule.h"

namespace outflank::training {
namespace {

records::Record self_play_record(const std::vector<Move>& moves, const Game& game, std::int64_t number) {
  records::Record record{.start = Position(game)};
  for (Seat seat = 0; seat < game.players; ++seat) record.player(seat) = "Outflank";
  record.event = fmt::format("Self-play game {}", number);
  Position position = record.start;
  for (const Move move : moves) {
    while (position.must_pass()) position.play(record.moves.emplace_back(kPass));
    position.play(record.moves.emplace_back(move));
  }
  return record;
}

double simulations_per_second(const report::Totals& from, const report::Totals& to) {
  return static_cast<double>(to.simulations - from.simulations) / std::max(to.seconds - from.seconds, 1e-6);
}

std::shared_ptr<spdlog::logger> open_log(const std::filesystem::path& path) {
  const auto file = std::make_shared<spdlog::sinks::basic_file_sink_st>(path);
  file->set_pattern("%Y-%m-%d %H:%M:%S  %v");
  const auto screen = std::make_shared<spdlog::sinks::stderr_sink_st>();
  screen->set_pattern("%v");
  screen->set_level(spdlog::level::info);
  auto logger = std::make_shared<spdlog::logger>("train", spdlog::sinks_init_list{screen, file});
  logger->set_level(spdlog::level::debug);
  logger->flush_on(spdlog::level::debug);
  logger->set_error_handler([](const std::string&) {});  // a full disk is reported by the save that it stops
  return logger;
}

}  // namespace

Reporter::Reporter(std::filesystem::path directory, const RunConfig& config, const report::Totals& start)
    : directory_(std::move(directory)),
      config_(config),
      logger_(open_log(directory_ / RunDirectory::kLog)),
      start_(start),
      interval_{start},
      live_report_(directory_, start, [this](const std::string& warning) { log(warning); }) {}

void Reporter::log(const std::string& message) {
  progress_.clear();
  logger_->log(spdlog::level::info, message);
}

void Reporter::add_round(const selfplay::Round& round, double seconds, const report::Totals& totals) {
  interval_.play_seconds += seconds;
  const int every = config_.report.sample_every_games;
  const records::RecordFormat format =
      config_.game.is_othello() ? records::RecordFormat::kGgf : records::RecordFormat::kPgn;
  std::int64_t number = totals.games;
  for (const std::vector<Move>& game : round.games) {
    if (every > 0 && number % every == 0) {
      interval_.games += records::record_text(self_play_record(game, config_.game, number + 1), format);
    }
    ++number;
  }
}

void Reporter::add_step(const model::Losses& losses, float rate_factor, double seconds) {
  constexpr double kSmoothing = 0.05;
  interval_.losses += losses;
  interval_.learn_seconds += seconds;
  interval_.rate_factor = rate_factor;
  if (!recent_) recent_ = losses;
  recent_->policy += kSmoothing * (losses.policy - recent_->policy);
  recent_->value += kSmoothing * (losses.value - recent_->value);
}

void Reporter::add_rating(const arena::LadderResult& rating) {
  interval_.rating = rating;
  std::string steps;
  for (const arena::LadderResult::Step& step : rating.steps) {
    steps += fmt::format(", {:.0f}% of {} against {}", 100 * step.score, step.games, step.opponent);
  }
  log(fmt::format("Elo {:.0f} ({:.0f} to {:.0f}) at {} simulations{}", rating.elo.value, rating.elo.low,
                  rating.elo.high, arena::kLadderSimulations, steps));
}

void Reporter::show_progress(const report::Totals& totals) {
  std::string status =
      fmt::format("{} games  {:.0f}k sim/s", totals.games, simulations_per_second(start_, totals) / 1000);
  if (recent_) status += fmt::format("  policy {:.3f}  value {:.4f}", recent_->policy, recent_->value);
  const StopOptions& stop = config_.stop;
  const double by_clock = stop.seconds > 0 ? totals.seconds / stop.seconds : -1;
  progress_.update(stop.games > 0 ? std::max(by_clock, budget_spent(config_, totals)) : by_clock, status);
}

bool Reporter::has_news(const report::Totals& totals) const {
  return totals.games > interval_.start.games && totals.steps > interval_.start.steps;
}

bool Reporter::line_is_due(const report::Totals& totals) const {
  return has_news(totals) && totals.seconds - interval_.start.seconds >= config_.report.every_seconds;
}

void Reporter::write_line(const RunState& state) {
  const report::Totals& totals = state.totals;
  append_to_file(directory_ / RunDirectory::games_file(config_.game), std::exchange(interval_.games, ""));
  if (!has_news(totals)) return;

  const auto steps = static_cast<double>(totals.steps - interval_.start.steps);
  nlohmann::ordered_json line = {
      {"games", totals.games},
      {"steps", totals.steps},
      {"seconds", totals.seconds},
      {"positions", state.replay.end()},
      {"simulations", totals.simulations},
      {"simulations_per_second", simulations_per_second(interval_.start, totals)},
      {"policy_loss", interval_.losses.policy / steps},
      {"value_loss", interval_.losses.value / steps},
      {"ownership_loss", interval_.losses.ownership / steps},
      {"learning_rate", interval_.rate_factor * config_.learner.rate},
      {"replay_positions", state.replay.size()},
      {"selfplay_seconds", interval_.play_seconds},
      {"learner_seconds", interval_.learn_seconds},
      {"checkpoint_seconds", totals.checkpoint_seconds},
      {"report_seconds", live_report_.seconds()},
      {"memory_mb", resident_bytes() / 1e6},
  };
  if (const auto& rating = interval_.rating) {
    line.update({{"elo", rating->elo.value},
                 {"elo_low", rating->elo.low},
                 {"elo_high", rating->elo.high},
                 {"elo_games", rating->games}});
  }
  append_to_file(directory_ / RunDirectory::kMetrics, line.dump() + "\n");
  live_report_.add_metrics(nlohmann::json::parse(line.dump()));
  logger_->debug("{} games, {} steps, policy loss {:.3f}, value loss {:.4f}", totals.games, totals.steps,
                 interval_.losses.policy / steps, interval_.losses.value / steps);
  interval_ = {totals};
}

}  // namespace outflank::training
