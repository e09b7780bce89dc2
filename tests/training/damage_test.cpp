#include "tests/training/tiny_run.h"

namespace outflank::training {
namespace {

// Each returns what the file now holds.
std::string truncated(const fs::path& file) {
  fs::resize_file(file, fs::file_size(file) / 2);
  return read_file(file);
}

std::string altered(const fs::path& file) {
  std::string content = read_file(file);
  content[content.size() - 20] ^= 1;
  write_file(file, content);
  return content;
}

void expect_set_aside(const TinyRun& run, const testing::ProgramResult& outcome, const fs::path& file,
                      const std::string& content) {
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr((run / file).string()), HasSubstr("set aside")));
  EXPECT_TRUE(read_file(run / "set-aside/1" / file.filename()) == content) << file;
}

TEST(Damage, ToTheNewestSaveFallsBackToTheOneBefore) {
  const TinyRun reference;
  const Manifest save = reference.finish().manifest();
  const TinyRun run;
  for (const auto& [file, damage] : {std::pair(save.checkpoints.back().file, &altered),
                                     {save.checkpoints.back().file, &truncated},
                                     {save.replay.back().file, &altered},
                                     {save.optimizer_file(), &truncated},
                                     {save.games_file(), &altered},
                                     {Manifest::kFileName, &altered}}) {
    SCOPED_TRACE(file);
    run.copy(reference);
    const std::string content = damage(run / file);
    expect_set_aside(run, run.train(), file, content);
    run.expect_same_as(reference);
  }
}

TEST(Damage, ByAWholeFileFromAnotherSaveOrRunIsNoticedToo) {
  const TinyRun reference;
  const TinyRun other({"seed=2"});
  const Manifest save = reference.finish().manifest();
  const Manifest theirs = other.finish().manifest();
  const Manifest before = Manifest::read(reference.path(), Manifest::kPreviousFileName);
  const TinyRun run;
  for (const auto& [file, stranger] :
       {std::pair(save.checkpoints.back().file, reference / save.checkpoints.front().file),
        {save.checkpoints.back().file, other / theirs.checkpoints.back().file},
        {save.optimizer_file(), reference / before.optimizer_file()},
        {save.replay.back().file, other / theirs.replay.back().file}}) {
    SCOPED_TRACE(stranger);
    run.copy(reference);
    fs::copy_file(stranger, run / file, fs::copy_options::overwrite_existing);
    const testing::ProgramResult outcome = run.train();
    expect_set_aside(run, outcome, file, read_file(stranger));
    EXPECT_THAT(outcome.err, HasSubstr("is not the file that the run saved"));
    run.expect_same_as(reference);
  }
}

TEST(Damage, LostManifestsAreNamedAndALostConfigIsNotNeeded) {
  const TinyRun run;
  fs::remove(run.finish() / "config.yaml");
  const TinyRun reference;
  EXPECT_EQ(testing::run_outflank({"train", run.path(), "--set", "stop.games=70"}).status, 0);
  run.expect_same_as(reference.finish().finish({"stop.games=70"}));

  fs::remove(run / Manifest::kFileName);
  fs::remove(run / Manifest::kPreviousFileName);
  const auto message = AllOf(HasSubstr("has lost both run.json"), HasSubstr("start_from"));
  expect_refusal(run.train(), message);
  expect_refusal(testing::run_outflank({"train", run.path()}), message);
}

TEST(Damage, ToAReplayFileOfBothSavesCostsOnlyPartOfTheWindow) {
  const TinyRun run;
  const Manifest save = run.finish().manifest();
  const std::string file = save.replay.front().file;
  const std::string content = truncated(run / file);
  const testing::ProgramResult outcome = run.train({"stop.games=80"});
  expect_set_aside(run, outcome, file, content);
  EXPECT_THAT(outcome.err, HasSubstr("Resuming at 64 games"));

  fs::remove_all(run / "replay");
  EXPECT_THAT(run.train({"stop.games=96"}).err, HasSubstr("Resuming at 80 games"));
  EXPECT_EQ(run.manifest().totals.games, 96);
}

TEST(Damage, ToAMilestoneCostsNothingElse) {
  const TinyRun run;
  const std::string weights = run.finish().weights();
  const std::string file = run.manifest().checkpoints.front().file;
  const std::string content = altered(run / file);
  expect_refusal(testing::run_outflank({"export", run / file, "--output", run / "model.onnx"}),
                 AllOf(HasSubstr(file), HasSubstr("checksum")));
  expect_set_aside(run, run.train(), file, content);
  EXPECT_TRUE(run.weights() == weights);
}

TEST(Damage, ToTheMetricsOrTheSampleGamesIsNamedOnceAndCostsNoSave) {
  const TinyRun reference;
  reference.finish();
  const TinyRun run;
  for (const auto& [file, damage] : {std::pair("metrics.jsonl", &truncated), {"games.ggf", &altered}}) {
    SCOPED_TRACE(file);
    run.copy(reference);
    const std::string content = damage(run / file);
    expect_set_aside(run, run.train(), file, content);
    EXPECT_TRUE(run.weights() == reference.weights());
    EXPECT_FALSE(run.metrics().empty());
    EXPECT_EQ(run.train().err, "");
  }
}

TEST(Damage, ToBothSavesIsRefusedWithNothingChanged) {
  const TinyRun run;
  const std::string newest = run.finish().manifest().optimizer_file();
  const std::string previous =
      Manifest::read(run.path(), Manifest::kPreviousFileName).checkpoints.back().file;
  altered(run / newest);
  altered(run / previous);
  const auto before = files_in(run.path());
  expect_refusal(run.train(), AllOf(HasSubstr(newest), HasSubstr(previous), HasSubstr("start_from")));
  EXPECT_TRUE(files_in(run.path()) == before);
}

TEST(Damage, ANewerFormatIsRefusedAsSuch) {
  const TinyRun reference;
  const Manifest save = reference.finish().manifest();
  const TinyRun run;
  for (const std::string& file :
       {save.checkpoints.back().file, save.replay.back().file, {Manifest::kFileName}}) {
    run.copy(reference);
    std::string content = read_file(run / file);
    content[content.find_first_of("12345678", content.find("outflank.format"))] = '9';
    write_file(run / file, content);
    const auto before = files_in(run.path());
    expect_refusal(run.train(), HasSubstr(file + " was written by a newer Outflank"));
    EXPECT_TRUE(files_in(run.path()) == before);
  }
}

}  // namespace
}  // namespace outflank::training
