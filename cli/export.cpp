#include <fmt/core.h>

#include "cli/json_line.h"
#include "cli/program.h"
#include "common/error.h"
#include "common/files.h"
#include "model/onnx_export.h"
#include "training/manifest.h"

namespace outflank {
namespace {

class Export final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("MODEL", model_, "A run directory, a checkpoint or a .safetensors export");
    arguments.required("-o,--output", output_, "The file to write: .onnx or .safetensors");
    arguments.flag("--json", json_, "Print one JSON object");
  }

  int run() override {
    const std::filesystem::path extension = std::filesystem::path(output_).extension();
    if (extension != ".onnx" && extension != ".safetensors") {
      throw InputError(fmt::format("--output {}: the name must end in .onnx or .safetensors", output_));
    }
    const Weights weights = Weights::load(weights_files(model_).back());
    if (extension == ".onnx") {
      write_file(output_, to_onnx(weights));
    } else {
      weights.file.save(output_);
    }
    const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(output_));
    if (json_) {
      JsonLine()
          .text("output", output_)
          .text("game", weights.game.name())
          .text("network", weights.options.type)
          .whole("bytes", bytes)
          .print();
    } else {
      fmt::print("Wrote {}: {} network for {}, {:.1f} MB\n", output_, weights.options.type,
                 weights.game.name(), static_cast<double>(bytes) / 1e6);
    }
    return 0;
  }

 private:
  std::string model_;
  std::string output_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<Export>(); }

}  // namespace outflank
