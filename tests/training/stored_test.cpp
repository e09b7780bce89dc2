// What users have stored must go on working. tests/stored/ has a folder for each format version, which is
// never changed once that version is released.

#include <cmath>

#include "model/load.h"
#include "tests/training/tiny_run.h"

namespace outflank::training {
namespace {

const fs::path kStored = OUTFLANK_SOURCE_DIR "/tests/stored";

void shell(const std::string& line) {
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): every path is quoted
  ASSERT_EQ(status, 0) << line;
}

nlohmann::json probe_of_model(const fs::path& model) {
  const testing::ProgramResult outcome = testing::run_outflank(
      {"analyze", "model:simulations=0,path=" + model.string(), "--moves", "b1", "--threads", "1", "--json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json line = nlohmann::json::parse(outcome.out);
  return {{"value", line.at("value")}, {"policy", line.at("policy")}};
}

TEST(Stored, RunsStillResumeAndModelsStillPlay) {
  ASSERT_TRUE(fs::exists(kStored / "1"));
  for (const fs::directory_entry& version : fs::directory_iterator(kStored)) {
    const testing::TempDir copy;
    fs::copy(version, copy.path(), fs::copy_options::recursive);
    shell("gzip -d " + testing::shell_quoted(copy / "pattern.safetensors.gz"));
    const nlohmann::json opinions = nlohmann::json::parse(read_file(copy / "opinions.json"));
    for (const char* const model : {"run", "pattern.safetensors"}) {
      const nlohmann::json now = probe_of_model(copy / model).flatten();
      const nlohmann::json then = opinions.at(model).flatten();
      for (const auto& [key, number] : then.items()) EXPECT_NEAR(now.at(key), number, 1e-3) << model << key;
    }

    const std::string games = std::to_string(Manifest::read(copy / "run").totals.games);
    const testing::ProgramResult outcome = testing::run_outflank({"train", copy / "run"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("Resuming at " + games), ::testing::Not(HasSubstr("set aside"))));
    EXPECT_EQ(Manifest::read(copy / "run").totals.games, 64);
  }
}

// Not a test: docs/files.md says when to run it.
TEST(Stored, DISABLED_MakeTheNextVersion) {
  const fs::path folder = kStored / std::to_string(std::distance(fs::directory_iterator(kStored), {}) + 1);
  const TinyRun run({"checkpoint.milestone_growth=0"});
  ASSERT_EQ(run.train_with(fault("signal=2", "optimizer-000007", 1)).status, 130);  // with games unfinished
  for (const char* const name : {"train.log", "report.html", "opinions.jsonl", "tensorboard"})
    fs::remove_all(run / name);
  fs::create_directories(folder);
  fs::copy(run.path(), folder / "run", fs::copy_options::recursive);

  // Even a 4x4 pattern network has megabytes of embeddings. Rounded, most are zero, and they compress well.
  model::Weights pattern = model::load_weights(
      TinyRun({"model.type=pattern", "stop.games=300", "learner.embedding_rate=0.02"}).finish().path());
  for (float& value : pattern.file.tensors.at("embedding").as())
    value = static_cast<float>(std::lround(8 * value)) / 8;
  pattern.file.save(folder / "pattern.safetensors");

  nlohmann::json opinions;
  for (const char* const model : {"run", "pattern.safetensors"})
    opinions[model] = probe_of_model(folder / model);
  write_file(folder / "opinions.json", opinions.dump(2) + "\n");
  shell("gzip -9 -n " + testing::shell_quoted(folder / "pattern.safetensors"));
}

}  // namespace
}  // namespace outflank::training
