#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "model/evaluator.h"
#include "report/run_data.h"
#include "report/tensorboard.h"

namespace outflank::report {

// Keeps a live run's report.html, opinions.jsonl and TensorBoard events up to date. It only reads the model,
// and nothing here throws: a report is never worth a run, so a failure becomes a warning.
class LiveReport {
 public:
  using Warn = std::function<void(const std::string&)>;

  // `start` is where the run resumes; whatever was recorded after that is dropped.
  LiveReport(std::filesystem::path directory, const Totals& start, Warn warn);

  void add_metrics(const nlohmann::json& line);

  // Call this every round. It does only what is due.
  void refresh(const model::Model& model, const Totals& totals);
  void finish(const model::Model& model, const Totals& totals);

  // All the time that this has taken.
  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  void attempt(const char* what, const std::function<void()>& action);
  void resume_probes(const Totals& start);
  void record_probe(const model::Model& model, const Totals& totals);
  void draw(const model::Model& model, const Totals& totals, double seconds_for_games);

  std::filesystem::path directory_;
  Warn warn_;
  std::string last_warning_;
  std::optional<TensorBoardLog> tensorboard_;
  std::int64_t probe_due_ = 0;  // in simulations
  double page_due_ = 0;         // in the run's seconds
  double seconds_ = 0;
};

}  // namespace outflank::report
