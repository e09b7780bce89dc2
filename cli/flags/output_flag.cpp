#include "cli/flags/output_flag.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "common/error.h"
#include "common/system.h"
#include "model/checkpoints.h"

namespace outflank::cli {
namespace {

namespace fs = std::filesystem;

// The files and folders of docs/files.md that belong to a run.
constexpr auto kPartsOfARun = std::to_array<std::string_view>(
    {model::kManifestName, model::kPreviousManifestName, "checkpoints", "state", "replay", "set-aside",
     "tensorboard", "config.yaml", "version.txt", "train.log", "metrics.jsonl", "games.ggf", "games.pgn",
     "ratings.json", "samples.json", "opinions.jsonl"});

// Or would be, once it is made.
bool is_same_file(const fs::path& input, const fs::path& output) {
  if (input == "-") return is_standard_input(output);
  std::error_code missing;
  return fs::equivalent(input, output, missing) ||
         (!input.empty() &&
          fs::absolute(input).lexically_normal() == fs::absolute(output).lexically_normal());
}

void check_is_no_part_of_a_run(const fs::path& output) {
  std::error_code unreadable;  // opening it will say so
  for (fs::path part = fs::weakly_canonical(fs::absolute(output), unreadable); part.has_relative_path();
       part = part.parent_path()) {
    if (std::ranges::count(kPartsOfARun, part.filename().string()) > 0 &&
        model::is_run_directory(part.parent_path())) {
      throw InputError(fmt::format("{} is part of the run in {}; name another file", output.string(),
                                   part.parent_path().string()));
    }
  }
}

}  // namespace

void check_output(const fs::path& output, const Inputs& inputs) {
  if (output == "-") return;
  if (std::ranges::any_of(inputs, [&](const fs::path& input) { return is_same_file(input, output); }))
    throw InputError(output.string() + " is also the input of this command; name another file");
  check_is_no_part_of_a_run(output);
}

Output open_output(const fs::path& output, const Inputs& inputs, Output::Mode mode) {
  check_output(output, inputs);
  return Output(output, mode);
}

}  // namespace outflank::cli
