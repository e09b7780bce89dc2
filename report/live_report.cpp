#include "report/live_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/files.h"
#include "common/stopwatch.h"
#include "report/json_lines.h"
#include "report/network_probe.h"
#include "report/page.h"
#include "report/sample_games.h"

namespace outflank::report {
namespace {

constexpr double kPageTimeShare = 0.0025;  // of the run's time, at most
constexpr double kLeastSecondsBetweenPages = 5;
constexpr double kHastyGamesSeconds = 0.02;

// A network changes fastest at the start, long before its first checkpoint, so it is probed at growing
// intervals. Each costs a few thousand evaluations, and their number grows with the logarithm of the run.
std::int64_t next_probe_due(std::int64_t simulations) {
  return simulations + std::max<std::int64_t>(simulations / 2, 500'000);
}

}  // namespace

LiveReport::LiveReport(std::filesystem::path directory, const Totals& start, Warn warn)
    : directory_(std::move(directory)), warn_(std::move(warn)) {
  attempt(kProbesFile, [&] { resume_probes(start); });
  attempt(TensorBoardLog::kFolder,
          [&] { tensorboard_.emplace(directory_, read_json_lines(directory_ / kMetricsFile)); });
}

void LiveReport::add_metrics(const nlohmann::json& line) {
  if (tensorboard_) attempt(TensorBoardLog::kFolder, [&] { tensorboard_->add(line); });
}

void LiveReport::refresh(const model::Model& model, const Totals& totals) {
  if (totals.simulations >= probe_due_ && (totals.steps > 0 || probe_due_ == 0)) {
    probe_due_ = next_probe_due(totals.simulations);
    attempt(kProbesFile, [&] { record_probe(model, totals); });
  }
  if (totals.seconds >= page_due_) {
    const Stopwatch drawing;
    draw(model, totals, kHastyGamesSeconds);
    // The first page pays for loading code that the run would load anyway, so it says nothing of the next.
    // Nor may a page of the untrained network stand for long.
    const double earned_in = page_due_ == 0 || totals.steps == 0 ? 0 : drawing.seconds() / kPageTimeShare;
    page_due_ = totals.seconds + std::max(kLeastSecondsBetweenPages, earned_in);
  }
}

void LiveReport::finish(const model::Model& model, const Totals& totals) {
  draw(model, totals, std::clamp(totals.seconds / 1000, kHastyGamesSeconds, 0.5));
}

void LiveReport::attempt(const char* what, const std::function<void()>& action) {
  const Stopwatch stopwatch;
  try {
    action();
  } catch (const std::exception& error) {
    const std::string warning = fmt::format("Going on without an up-to-date {}: {}", what, error.what());
    if (std::exchange(last_warning_, warning) != warning) warn_(warning);
  }
  seconds_ += stopwatch.seconds();
}

void LiveReport::resume_probes(const Totals& start) {
  std::string kept;
  for (const nlohmann::json& line : read_json_lines(directory_ / kProbesFile)) {
    if (line.at("steps") > start.steps) break;
    kept += line.dump() + "\n";
    probe_due_ = next_probe_due(line.at("simulations").get<std::int64_t>());
  }
  write_file(directory_ / kProbesFile, kept);
}

void LiveReport::record_probe(const model::Model& model, const Totals& totals) {
  append_to_file(directory_ / kProbesFile, probe_network(model, totals).dump() + "\n");
}

void LiveReport::draw(const model::Model& model, const Totals& totals, double seconds_for_games) {
  attempt(kReportFile, [&] {
    const ReportedRun run{directory_, model, totals, sample_games(model, totals, seconds_for_games)};
    write_file(directory_ / kReportFile, draw_page({&run, 1}));
    write_file(directory_ / kSamplesFile, run.samples.dump() + "\n");
  });
}

}  // namespace outflank::report
