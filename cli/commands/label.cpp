#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/flags/output_flag.h"
#include "cli/flags/player_flags.h"
#include "cli/program.h"
#include "cli/terminal/json_line.h"
#include "common/error.h"
#include "common/progress.h"
#include "dataset/labels.h"

namespace outflank::cli {
namespace {

class LabelCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", player_, kPlayerHelp);
    arguments.required("INPUT", input_, "Games or positions in any record format");
    arguments.required("-o,--output", output_, "The .safetensors file to write, for a config's data.files");
    arguments.flag("--json", json_, "Print one JSON object");
    flags_.declare(arguments);
  }

  int run() override {
    if (!output_.ends_with(".safetensors"))
      throw InputError(fmt::format("--output {}: the name must end in .safetensors", output_));
    const engine::PlayerSpec spec = flags_.load(player_);
    cli::check_output(output_, {input_, spec.model_path()});
    const Interrupt& interrupt = Interrupt::from_signals();
    try {
      report(label(spec, interrupt));
    } catch (const engine::Interrupted&) {
      fmt::print(stderr, "outflank: the labels so far are kept, and the same command goes on from them\n");
      return interrupt.exit_status();
    }
    return 0;
  }

 private:
  [[nodiscard]] std::int64_t label(const engine::PlayerSpec& spec, const Interrupt& interrupt) const {
    Progress progress;
    const auto show = [&](double done) { progress.update(done, "labelling"); };
    return dataset::label_file(
        spec, {input_, flags_.fixed_game(), output_, flags_.threads(), flags_.seed(), show}, interrupt);
  }

  void report(std::int64_t examples) const {
    if (json_) {
      print_json_line({{"output", output_}, {"examples", examples}});
    } else {
      fmt::print("Wrote {}: {} examples\n", output_, examples);
    }
  }

  std::string player_;
  std::string input_;
  std::string output_;
  bool json_ = false;
  PlayerFlags flags_;
};

}  // namespace

std::unique_ptr<Command> label_command() { return std::make_unique<LabelCommand>(); }

}  // namespace outflank::cli
