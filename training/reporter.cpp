#include "training/reporter.h"

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "common/files.h"
#include "common/system.h"
#include "records/writer.h"
#include "training/checkpoint/run_directory.h"

namespace outflank::training {
namespace {

records::Record self_play_record(const selfplay::Transcript& game, std::int64_t number) {
  records::Record record{.start = game.start};
  for (Seat seat = 0; seat < game.start.players(); ++seat) record.player(seat) = "Outflank";
  record.event = fmt::format("Self-play game {}", number);
  Position position = record.start;
  for (const Move move : game.moves) {
    while (position.must_pass()) position.play(record.moves.emplace_back(kPass));
    position.play(record.moves.emplace_back(move));
  }
  return record;
}

double ratio(double part, double whole) { return part / std::max(whole, 1e-6); }

std::shared_ptr<spdlog::logger> open_log(const std::filesystem::path& path) {
  const auto file = std::make_shared<spdlog::sinks::basic_file_sink_st>(path.string());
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

Reporter::Reporter(std::filesystem::path directory, Options options, RunState& state)
    : directory_(std::move(directory)),
      options_(std::move(options)),
      state_(state),
      interval_(state.interval),
      logger_(open_log(directory_ / RunDirectory::kLog)),
      start_(state.totals),
      ticked_at_(start_.seconds),
      live_report_(directory_, start_, [this](const std::string& warning) { log(warning); }) {}

void Reporter::log(const std::string& message) {
  progress_.clear();
  logger_->log(spdlog::level::info, message);
}

void Reporter::add_round(const selfplay::Round& round, double seconds) {
  interval_.games += std::ssize(round.games);
  interval_.simulations += round.simulations;
  interval_.selfplay_seconds += seconds;
  const int every = options_.report.sample_every_games;
  const records::RecordFormat format = state_.weights->game.traits().has_standard_records
                                           ? records::RecordFormat::kGgf
                                           : records::RecordFormat::kPgn;
  std::int64_t number = state_.totals.games;
  for (const selfplay::Transcript& game : round.games) {
    if (every > 0 && number % every == 0)
      sample_games_ += records::record_text(self_play_record(game, number + 1), format);
    ++number;
  }
}

void Reporter::add_step(const model::Losses& losses, float rate_factor, double seconds) {
  constexpr double kSmoothing = 0.05;
  ++interval_.steps;
  interval_.policy_loss += losses.policy;
  interval_.value_loss += losses.value;
  interval_.ownership_loss += losses.ownership;
  interval_.learner_seconds += seconds;
  interval_.rate_factor = rate_factor;
  if (!recent_) recent_ = losses;
  recent_->policy += kSmoothing * (losses.policy - recent_->policy);
  recent_->value += kSmoothing * (losses.value - recent_->value);
}

void Reporter::add_work(double seconds, const ThreadPool::Usage& before, const ThreadPool::Usage& after) {
  interval_.loop_seconds += seconds;
  interval_.serial_seconds += std::max(0.0, seconds - (after.wall - before.wall));
  interval_.parallel_seconds += after.busy - before.busy;
}

void Reporter::tick(double done) {
  const report::Totals& totals = state_.totals;
  interval_.seconds += totals.seconds - std::exchange(ticked_at_, totals.seconds);
  const double speed =
      ratio(static_cast<double>(totals.simulations - start_.simulations), totals.seconds - start_.seconds);
  std::string status = options_.self_play ? fmt::format("{} games  {:.0f}k sim/s", totals.games, speed / 1000)
                                          : fmt::format("{} steps", totals.steps);
  if (recent_) status += fmt::format("  policy {:.3f}  value {:.4f}", recent_->policy, recent_->value);
  progress_.update(done, status);
}

bool Reporter::has_news() const {
  return (interval_.games > 0 || !options_.self_play) && interval_.steps > 0;
}

bool Reporter::line_is_due() const {
  return has_news() && interval_.seconds >= options_.report.every_seconds;
}

void Reporter::write_games() {
  if (sample_games_.empty()) return;
  append_to_file(directory_ / RunDirectory::games_file(state_.weights->game),
                 std::exchange(sample_games_, ""));
}

// docs/files.md explains each field.
void Reporter::write_line() {
  write_games();
  if (!has_news()) return;

  const report::Totals& totals = state_.totals;
  const auto steps = static_cast<double>(interval_.steps);
  const double work_seconds = interval_.serial_seconds + interval_.parallel_seconds;
  nlohmann::ordered_json line = {
      {"games", totals.games},
      {"steps", totals.steps},
      {"seconds", totals.seconds},
      {"positions", state_.replay.end()},
      {"simulations", totals.simulations},
      {"simulations_per_second", ratio(static_cast<double>(interval_.simulations), interval_.seconds)},
      {"policy_loss", interval_.policy_loss / steps},
      {"value_loss", interval_.value_loss / steps},
      {"ownership_loss", interval_.ownership_loss / steps},
      {"learning_rate", interval_.rate_factor * options_.peak_rate},
      {"replay_positions", state_.replay.size()},
      {"selfplay_seconds", interval_.selfplay_seconds},
      {"learner_seconds", interval_.learner_seconds},
      {"checkpoint_seconds", totals.checkpoint_seconds},
      {"report_seconds", live_report_.seconds()},
      {"serial_fraction", ratio(interval_.serial_seconds, work_seconds)},
      {"thread_use", ratio(work_seconds, options_.threads * interval_.loop_seconds)},
      {"memory_mb", resident_bytes() / 1e6},
  };
  if (options_.held_out_loss) {
    const dataset::HeldOutLoss loss = options_.held_out_loss();
    line.update({{"held_out_policy_loss", loss.policy}, {"held_out_value_loss", loss.value}});
  }
  if (const auto rating = std::exchange(rating_, std::nullopt)) {
    if (rating->elo_games >= arena::kFewestGamesShown) {
      line.update({{"elo", rating->elo.value},
                   {"elo_low", rating->elo.low},
                   {"elo_high", rating->elo.high},
                   {"elo_games", rating->elo_games}});
    }
    if (rating->solved_disc_error)
      line.update(
          {{"solved_disc_error", *rating->solved_disc_error}, {"solved_empties", rating->solved_empties}});
    if (rating->disc_loss) line["disc_loss"] = *rating->disc_loss;
  }
  append_to_file(directory_ / RunDirectory::kMetrics, line.dump() + "\n");
  live_report_.add_metrics(nlohmann::json::parse(line.dump()));
  logger_->debug("{} games, {} steps, policy loss {:.3f}, value loss {:.4f}", totals.games, totals.steps,
                 interval_.policy_loss / steps, interval_.value_loss / steps);
  interval_ = {};
}

}  // namespace outflank::training
