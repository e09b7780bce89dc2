#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/flags/models.h"
#include "cli/flags/shared_flags.h"
#include "cli/program.h"
#include "cli/terminal/json_line.h"
#include "common/error.h"
#include "common/stopwatch.h"
#include "model/architecture.h"
#include "model/load.h"
#include "model/torch/backend.h"
#include "rules/perft.h"
#include "training/benchmarks.h"

namespace outflank::cli {
namespace {

struct Measurement {
  std::string name;
  std::string network;
  std::string unit;
  double (*rate)(const training::Benchmark&);
  double (*baseline)(const training::Benchmark&) = nullptr;
  std::string baseline_name = "LibTorch's plain forward pass";
};

// Deeper and deeper until one count takes long enough to time.
double perft_rate(const training::Benchmark& benchmark) {
  const Game& game = benchmark.config.game;
  for (int depth = 1;; ++depth) {
    const Stopwatch stopwatch;
    const auto leaves = static_cast<double>(perft(Position(game), depth, benchmark.threads));
    if (stopwatch.seconds() > benchmark.seconds / 8 || depth == game.squares())
      return leaves / stopwatch.seconds();
  }
}

// Boards above 8x8 have rules of their own, on four words.
double wide_self_play_rate(const training::Benchmark& benchmark) {
  training::Benchmark wide = benchmark;
  Game& game = wide.config.game;
  game.size = std::max(game.size, 10);
  if (game != benchmark.config.game)
    wide.weights =
        std::make_shared<const model::Weights>(model::Weights::initial(game, wide.config.model, Random()));
  return training::self_play_rate(wide);
}

std::vector<Measurement> measurements() {
  return {
      {"selfplay_pattern", "pattern", "simulations/s", training::self_play_rate,
       training::plain_forward_rate},
      {"selfplay_wide", "pattern", "simulations/s", wide_self_play_rate},
      {"selfplay_resnet", "resnet", "simulations/s", training::self_play_rate, training::plain_forward_rate},
      {"learner_pattern", "pattern", "examples/s", training::learner_rate},
      {"learner_resnet", "resnet", "examples/s", training::learner_rate},
      {"search_pattern", "pattern", "simulations/s", training::single_search_rate},
      {"evaluator_pattern", "pattern", "evaluations/s", training::position_evaluator_rate,
       training::batched_evaluator_rate, "the batched evaluator"},
      {"alphabeta_pattern", "pattern", "nodes/s", training::alpha_beta_rate},
      {"perft", "resnet", "leaves/s", perft_rate}};
}

class Bench final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional("NAME", names_, "The measurements to take; by default all");
    arguments.optional("--model", model_, "Trained weights to use in place of random ones of their kind");
    arguments.optional("--seconds", seconds_, "About how long each rate is measured for");
    arguments.flag("--json", json_, "Print one JSON object for each measurement");
    threads_.declare(arguments);
    arguments.optional("--size", size_, "Short for --set game.size=N");
    arguments.optional("--variant", variant_, "Short for --set game.variant=NAME");
    arguments.repeated("--set", assignments_, "KEY=VALUE: change any setting of the default config");
    loader_.declare(arguments);
  }

  int run() override {
    check_arguments();
    if (!model_.empty()) trained_ = std::make_shared<const model::Weights>(model::load_weights(model_));
    configure();
    for (const Measurement& measurement : measurements()) {
      const model::ModelOptions options = {.type = measurement.network};
      const bool applies = options.architecture().objection_to(config_.game).empty();
      if (names_.empty() ? applies : std::ranges::count(names_, measurement.name) > 0) take(measurement);
    }
    return 0;
  }

 private:
  void check_arguments() const {
    loader_.check();
    if (std::isnan(seconds_) || seconds_ <= 0 || seconds_ > 3600)
      throw InputError("--seconds must be more than 0 and at most 3600");
    std::vector<std::string> known;
    for (const Measurement& measurement : measurements()) known.push_back(measurement.name);
    for (const std::string& name : names_) {
      if (std::ranges::find(known, name) != known.end()) continue;
      throw InputError(fmt::format("unknown measurement '{}'; there are {}", name, fmt::join(known, ", ")));
    }
  }

  void configure() {
    if (trained_) config_.game = trained_->game;
    const Settings settings = config_.settings();
    if (!size_.empty()) settings.set("game.size", size_);
    if (!variant_.empty()) settings.set("game.variant", variant_);
    for (const std::string& assignment : assignments_) assign(settings, assignment);
    config_.game.resolve();
    if (trained_ && config_.game != trained_->game) {
      throw InputError(
          fmt::format("{} is for {}, not {}", model_, trained_->game.name(), config_.game.name()));
    }
  }

  [[nodiscard]] training::Benchmark prepare(const std::string& network) const {
    training::Benchmark benchmark{.config = config_, .threads = threads_.count(), .seconds = seconds_};
    training::RunConfig& config = benchmark.config;
    config.settings().set("model.type", network);
    config.model.resolve(config.game);
    benchmark.device = model::device_for(config.model, model::choose_device(loader_.device_name()));
    const bool use_trained = trained_ && trained_->options.type == network;
    benchmark.weights = use_trained ? trained_
                                    : std::make_shared<const model::Weights>(
                                          model::Weights::initial(config.game, config.model, Random()));
    config.model = benchmark.weights->options;
    return benchmark;
  }

  void take(const Measurement& measurement) const {
    const training::Benchmark benchmark = prepare(measurement.network);
    const double rate = measurement.rate(benchmark);
    nlohmann::ordered_json line = {{"name", measurement.name},
                                   {"rate", rate},
                                   {"unit", measurement.unit},
                                   {"threads", benchmark.threads},
                                   {"device", benchmark.device.name()}};
    std::string text = fmt::format("{:<17}{:>12.0f} {}", measurement.name, rate, measurement.unit);
    if (measurement.baseline != nullptr) {
      const double baseline = measurement.baseline(benchmark);
      line["baseline_rate"] = baseline;
      text += fmt::format(", {:.2f} times {} ({:.0f})", rate / baseline, measurement.baseline_name, baseline);
    }
    if (json_) {
      print_json_line(line);
    } else {
      fmt::print("{}\n", text);
      std::fflush(stdout);
    }
  }

  std::vector<std::string> names_;
  std::string model_;
  double seconds_ = 2;
  bool json_ = false;
  ThreadsFlag threads_;
  std::string size_;
  std::string variant_;
  std::vector<std::string> assignments_;
  training::RunConfig config_;
  ModelLoader loader_;
  std::shared_ptr<const model::Weights> trained_;
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<Bench>(); }

}  // namespace outflank::cli
