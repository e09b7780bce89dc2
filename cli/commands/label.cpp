#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/record_file.h"
#include "cli/flags/player_flags.h"
#include "cli/program.h"
#include "cli/terminal/json_line.h"
#include "common/error.h"
#include "common/files.h"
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
    if (std::error_code missing; std::filesystem::equivalent(spec.model_path(), output_, missing))
      throw InputError(fmt::format("--output {}: that is the player's model", output_));
    const std::vector<records::Record> records = arena::read_one_game(input_, flags_.fixed_game());
    AtomicFile output(output_);  // a wrong path is refused before the work
    const Interrupt& interrupt = Interrupt::from_signals();
    try {
      const TensorFile examples = label(spec, records, interrupt);
      output.stream() << examples.serialise();
      output.commit();
      report(examples.tensors.at("board").shape[0]);
    } catch (const engine::Interrupted&) {
      return interrupt.exit_status();
    }
    return 0;
  }

 private:
  [[nodiscard]] TensorFile label(const engine::PlayerSpec& spec, const std::vector<records::Record>& records,
                                 const Interrupt& interrupt) const {
    Progress progress;
    const auto show = [&](double done) { progress.update(done, "labelling"); };
    return dataset::label_records(spec, records, {flags_.threads(), flags_.seed(), show}, interrupt);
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
