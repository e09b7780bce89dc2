#include "training/report/pictures.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/files.h"
#include "common/stopwatch.h"
#include "training/report/journal.h"
#include "training/report/opinion.h"
#include "training/report/page.h"
#include "training/run_directory.h"

namespace outflank {
namespace {

constexpr double kPageTimeShare = 0.0025;  // of the run's time, at most
constexpr double kLeastSecondsBetweenPages = 5;
constexpr double kHastyGamesSeconds = 0.02;

// A network changes fastest at the start, long before its first checkpoint, so opinions are taken at growing
// intervals. Each costs a few thousand evaluations, and their number grows with the logarithm of the run.
std::int64_t next_opinion_due(std::int64_t simulations) {
  return simulations + std::max<std::int64_t>(simulations / 2, 500'000);
}

}  // namespace

Pictures::Pictures(std::filesystem::path directory, const Totals& start, Warn warn)
    : directory_(std::move(directory)), warn_(std::move(warn)) {
  attempt(kOpinionsFile, [&] { resume_opinions(start); });
  attempt(TensorBoardLog::kFolder,
          [&] { tensorboard_.emplace(directory_, read_json_lines(directory_ / RunDirectory::kMetrics)); });
}

void Pictures::add_metrics(const nlohmann::json& line) {
  if (tensorboard_) attempt(TensorBoardLog::kFolder, [&] { tensorboard_->add(line); });
}

void Pictures::refresh(const Model& model, const Totals& totals) {
  if (totals.simulations >= opinion_due_ && (totals.steps > 0 || opinion_due_ == 0)) {
    opinion_due_ = next_opinion_due(totals.simulations);
    attempt(kOpinionsFile, [&] { record_opinion(model, totals); });
  }
  if (totals.seconds >= page_due_) {
    const Stopwatch drawing;
    draw(model, totals, kHastyGamesSeconds);
    // The first page pays for loading code that the run would load anyway, so it says nothing of the next.
    const double earned_in = page_due_ == 0 ? 0 : drawing.seconds() / kPageTimeShare;
    page_due_ = totals.seconds + std::max(kLeastSecondsBetweenPages, earned_in);
  }
}

void Pictures::finish(const Model& model, const Totals& totals) {
  draw(model, totals, std::clamp(totals.seconds / 1000, kHastyGamesSeconds, 0.5));
}

void Pictures::attempt(const char* what, const std::function<void()>& action) {
  const Stopwatch stopwatch;
  try {
    action();
  } catch (const std::exception& error) {
    const std::string warning = fmt::format("Going on without an up-to-date {}: {}", what, error.what());
    if (std::exchange(last_warning_, warning) != warning) warn_(warning);
  }
  seconds_ += stopwatch.seconds();
}

void Pictures::resume_opinions(const Totals& start) {
  std::string kept;
  for (const nlohmann::json& line : read_json_lines(directory_ / kOpinionsFile)) {
    if (line.at("steps") > start.steps) break;
    kept += line.dump() + "\n";
    opinion_due_ = next_opinion_due(line.at("simulations").get<std::int64_t>());
  }
  write_file(directory_ / kOpinionsFile, kept);
}

void Pictures::record_opinion(const Model& model, const Totals& totals) {
  append_to_file(directory_ / kOpinionsFile, opinion_of(model, totals).dump() + "\n");
}

void Pictures::draw(const Model& model, const Totals& totals, double seconds_for_games) {
  const ReportedRun run{directory_, model, totals};
  attempt(kReportFile,
          [&] { write_file(directory_ / kReportFile, draw_page({&run, 1}, seconds_for_games)); });
}

}  // namespace outflank
