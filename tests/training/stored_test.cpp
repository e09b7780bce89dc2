// What users have stored must go on working. tests/stored/ has a folder for each format version, which is
// never changed once that version is released.

#include <cmath>

#include "model/load.h"
#include "tests/training/tiny_run.h"
#include "training/config/run_request.h"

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

// The stored run's network differs from the default in nearly every key, as any run's may once defaults
// change.
TEST(Stored, ARunKeepsItsNetworkUnderAConfigThatDoesNotNameIt) {
  const testing::TempDir copy;
  fs::copy(kStored / "1/run", copy.path(), fs::copy_options::recursive);
  const std::vector<std::string> quick = {
      "train",     "quick", "--run-dir", copy.path(),     "--size", "4",
      "--threads", "1",     "--set",     "stop.games=40", "--set",  "ladder.closing_games=0"};
  std::vector<std::string> wider = quick;
  wider.insert(wider.end(), {"--set", "model.channels=8"});
  expect_refusal(testing::run_outflank(wider), HasSubstr("model.channels 4 (not 8)"));

  const testing::ProgramResult outcome = testing::run_outflank(quick);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("Resuming at 18 games"), ::testing::Not(HasSubstr("model."))));
  EXPECT_THAT(model::load_weights(copy.path()).file.metadata,
              ::testing::IsSupersetOf(model::load_weights(kStored / "1/run").file.metadata));
  EXPECT_EQ(Manifest::read(copy.path()).totals.games, 40);
}

TEST(Stored, ARunKeepsItsNetworkUnderAShippedConfigThatNamesAnother) {
  const fs::path run = kStored / "1/run";
  const fs::path shipped = OUTFLANK_SOURCE_DIR "/configs/alphazero.yaml";
  for (const fs::path& source : {shipped, fs::path("alphazero")})
    EXPECT_EQ(resolve_request(source, run, {}).config.model.channels, 4);

  const testing::TempDir folder;
  write_file(folder / "alphazero.yaml", read_file(shipped) + "seed: 1\n");  // now it is the user's own
  EXPECT_NE(resolve_request(folder / "alphazero.yaml", run, {}).config.model.channels, 4);
}

TEST(Stored, ARunKeepsTheDefaultsThatItBeganWith) {
  const std::map<std::string, std::string> first =
      resolve_request("quick", kStored / "1/run", {}).config.values();
  const Manifest stored = Manifest::read(kStored / "1/run");
  for (const char* const key : {"model.margin_weight", "model.hidden", "search.exploration", "learner.rate",
                                "learner.hold", "selfplay.td_lambda", "replay.newest"})
    EXPECT_EQ(first.at(key), stored.config.at(key)) << key;

  const TinyRun run({"stop.games=8", "learner.hold=0.9"});
  Manifest save = run.finish().manifest();
  save.defaults.at("learner.rate") = "0.125";  // as if a release with that default had begun it
  save.write(run.path());
  const RunConfig config = resolve_request(run.command()[1], run.path(), {}).config;
  EXPECT_EQ(config.learner.rate, 0.125F);
  EXPECT_EQ(config.learner.hold, RunConfig().learner.hold);  // a setting lasts only while it is given
}

TEST(Stored, ModelsStartNewRunsOfTheirOwnNetworkOrAnother) {
  const testing::TempDir copy;
  fs::copy(kStored / "1/pattern.safetensors.gz", copy.path());
  shell("gzip -d " + testing::shell_quoted(copy / "pattern.safetensors.gz"));
  const Assignments start = {"start_from=" + (copy / "pattern.safetensors").string(), "checkpoint.keep=100",
                             "stop.games=16", "checkpoint.every_seconds=1000"};
  const TinyRun same(start);
  same.finish({"model.type=pattern", "model.embedding=32", "model.margin_weight=1"});
  const model::Weights first = model::load_kept_weights(same.path()).front().weights;
  EXPECT_TRUE(first["embedding"].bytes ==
              model::load_weights(copy / "pattern.safetensors")["embedding"].bytes);
  EXPECT_EQ(first.options.margin_weight, 1);
  EXPECT_THAT(TinyRun(start).train().err, AllOf(HasSubstr("another network"), HasSubstr("Finished")));
}

TEST(Stored, AReplayFileOfTheWrongSizeIsSetAsideEvenWithoutRecordedChecksums) {
  const testing::TempDir copy;
  fs::copy(kStored / "1/run", copy.path(), fs::copy_options::recursive);
  const Manifest save = Manifest::read(copy.path());
  fs::copy_file(copy / save.replay[1].file, copy / save.replay.back().file,
                fs::copy_options::overwrite_existing);
  const testing::ProgramResult outcome = testing::run_outflank({"train", copy.path()});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr(save.replay.back().file + " is not the file that the run saved"));
}

TEST(Stored, EveryLaterKeyOfTheRecipeHasAnEarlierValue) {
  const std::map<std::string, std::string> known = Manifest::read(kStored / "1/run").settings();
  for (const auto& [key, value] : RunConfig().values()) {
    EXPECT_TRUE(known.contains(key) || !(is_model_key(key) || is_recipe_key(key)))
        << key << ": see training/config/earlier_values.h";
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
