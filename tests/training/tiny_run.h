#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/background.h"
#include "training/checkpoint/manifest.h"

namespace outflank::training {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using Assignments = std::vector<std::string>;  // each KEY=VALUE

// A run of a fraction of a second, which saves and reports after every round.
inline constexpr const char* kTinyConfig = R"(threads: 1
game: {size: 4}
model: {type: resnet, blocks: 1, channels: 4}
search: {simulations: 4}
selfplay: {games_per_thread: 8, moves_per_round: 5, random_plies: 2, exact_empties: 4}
replay: {min_positions: 200, max_positions: 200, reuse: 1}
learner: {batch_size: 32}
stop: {games: 64, seconds: 0}
checkpoint: {every_seconds: 0, keep: 1}
report: {every_seconds: 0, sample_every_games: 5}
ladder: {time_share: 0, closing_games: 0}
)";

// See preload/faults.cpp.
inline testing::Environment fault(const std::string& kind, const std::string& from, int step) {
  return {{"LD_PRELOAD", OUTFLANK_FAULTS},
          {"FAULT_KIND", kind},
          {"FAULT_PATH", "outflank-test-"},
          {"FAULT_FROM", from},
          {"FAULT_STEP", std::to_string(step)}};
}

// Every file's content, by its name within the folder.
inline std::map<std::string, std::string> files_in(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = read_file(entry.path());
  }
  return files;
}

class TinyRun {
 public:
  explicit TinyRun(Assignments settings = {}) : settings_(std::move(settings)) {
    write_file(folder_ / "tiny.yaml", kTinyConfig);
  }

  [[nodiscard]] fs::path path() const { return folder_ / "my rún"; }
  fs::path operator/(const fs::path& name) const { return path() / name; }

  [[nodiscard]] std::vector<std::string> command(const Assignments& more = {}) const {
    std::vector<std::string> words = {"train", folder_ / "tiny.yaml", "--run-dir", path()};
    for (const Assignments* const list : {&settings_, &more}) {
      for (const std::string& setting : *list) words.insert(words.end(), {"--set", setting});
    }
    return words;
  }

  testing::ProgramResult train(const Assignments& more = {}) const {
    return testing::Background(command(more)).finish();
  }
  testing::ProgramResult train_with(const testing::Environment& environment) const {
    return testing::Background(command(), environment).finish();
  }

  // Trains to the end, which must go well.
  const TinyRun& finish(const Assignments& more = {}) const {
    const testing::ProgramResult outcome = train(more);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return *this;
  }

  // Becomes a copy of the other.
  void copy(const TinyRun& other) const {
    fs::remove_all(path());
    fs::copy(other.path(), path(), fs::copy_options::recursive);
  }

  [[nodiscard]] Manifest manifest() const { return Manifest::read(path()); }
  [[nodiscard]] std::string weights() const { return read_file(model::weights_files(path()).back()); }

  [[nodiscard]] std::vector<nlohmann::json> metrics() const {
    std::vector<nlohmann::json> lines;
    std::istringstream text(read_file(path() / "metrics.jsonl"));
    for (std::string line; std::getline(text, line);) lines.push_back(nlohmann::json::parse(line));
    return lines;
  }

  // The metrics that owe nothing to the clock.
  [[nodiscard]] std::string history() const {
    std::string text;
    for (const nlohmann::json& line : metrics()) {
      for (const char* const key : {"games", "steps", "policy_loss", "value_loss"})
        text += line.at(key).dump() + " ";
      text += "\n";
    }
    return text;
  }

  // It ended as the other did, and with no half-written file left.
  void expect_same_as(const TinyRun& other) const {
    EXPECT_TRUE(weights() == other.weights());
    EXPECT_EQ(history(), other.history());
    for (const auto& [name, content] : files_in(path())) EXPECT_FALSE(name.ends_with(".partial")) << name;
  }

 private:
  testing::TempDir folder_;
  Assignments settings_;
};

// Status 2 and one line.
inline void expect_refusal(const testing::ProgramResult& outcome,
                           const ::testing::Matcher<std::string>& message) {
  EXPECT_EQ(outcome.status, 2) << outcome.err;
  EXPECT_THAT(outcome.err, message);
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
}

}  // namespace outflank::training
