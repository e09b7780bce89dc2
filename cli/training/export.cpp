#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "alphabeta/search/value_calibration.h"
#include "cli/flags/output_flag.h"
#include "cli/program.h"
#include "cli/terminal/json_line.h"
#include "common/error.h"
#include "common/files.h"
#include "model/export/exports.h"
#include "model/history.h"
#include "model/load.h"
#include "training/replay_export.h"
#include "web/page.h"

namespace outflank::cli {
namespace {

// So that the file's metadata says how its value turns into discs.
model::Weights with_true_scale(model::Weights weights) {
  const model::Model model = model::Backend().from_weights(std::make_shared<const model::Weights>(weights));
  model::note_scale(weights, alphabeta::true_scale(model));
  return weights;
}

class Export final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("MODEL", model_,
                       "A run directory, a checkpoint, a .safetensors export or `pretrained`");
    arguments.required("-o,--output", output_,
                       "The file to write: .onnx, .pt (TorchScript), .safetensors, or .html to play on");
    arguments.flag("--quantised", quantised_,
                   "As .safetensors: the embedding table in 8 bits, a quarter of the size");
    arguments.flag("--replay", replay_, "Instead of the network, a run's training data, as .safetensors");
    arguments.bounded("--newest", newest_, 0, 2'000'000'000,
                      "With --replay, only so many examples; 0 is all");
    arguments.flag("--json", json_, "Print one JSON object");
  }

  int run() override {
    check_arguments();
    const model::Weights weights = model::load_weights(model_);
    nlohmann::ordered_json line = {{"output", output_}, {"game", weights.game.name()}};
    std::string what = weights.options.type + " network";
    if (replay_) {
      const TensorFile examples = training::export_replay(model_, weights, newest_);
      examples.save(output_);
      const std::int64_t count = examples.tensors.at("board").shape[0];
      line["examples"] = count;
      what = fmt::format("{} examples", count);
    } else {
      write_network(with_true_scale(weights));
      line["network"] = weights.options.type;
    }
    const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(output_));
    if (json_) {
      line["bytes"] = bytes;
      print_json_line(line);
    } else {
      fmt::print("Wrote {}: {} for {}, {:.1f} MB\n", output_, what, weights.game.name(),
                 static_cast<double>(bytes) / 1e6);
    }
    return 0;
  }

 private:
  void check_arguments() const {
    const auto refuse = [&](const char* why) {
      throw InputError(fmt::format("--output {}: {}", output_, why));
    };
    if (newest_ > 0 && !replay_) throw InputError("--newest goes with --replay");
    if (quantised_ && replay_)
      throw InputError("--quantised is for a network, so it does not go with --replay");
    if (!output_.ends_with(".safetensors")) {
      if (quantised_) refuse("with --quantised the name must end in .safetensors");
      if (replay_) refuse("with --replay the name must end in .safetensors");
      if (!output_.ends_with(".onnx") && !output_.ends_with(".pt") && !output_.ends_with(".html")) {
        refuse("the name must end in .onnx, .pt, .safetensors or .html");
      }
    }
    check_output(output_, {model_});
  }

  void write_network(const model::Weights& weights) const {
    if (quantised_) {
      weights.quantised_file().save(output_);
    } else if (output_.ends_with(".safetensors")) {
      weights.file.save(output_);
    } else if (output_.ends_with(".html")) {
      web::write_page(output_,
                      model::Backend().from_weights(std::make_shared<const model::Weights>(weights)));
    } else {
      write_file(output_, (output_.ends_with(".onnx") ? model::to_onnx : model::to_torchscript)(
                              model::inference_graph(weights)));
    }
  }

  std::string model_;
  std::string output_;
  bool quantised_ = false;
  bool replay_ = false;
  int newest_ = 0;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<Export>(); }

}  // namespace outflank::cli
