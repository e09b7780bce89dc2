// Full and read-only disks, divergence and errors in worker threads.

#include <fmt/core.h>

#include "common/tensor_file.h"
#include "tests/training/tiny_run.h"

namespace outflank::training {
namespace {

void expect_stopped(const testing::ProgramResult& outcome, const std::string& reason) {
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr(reason), HasSubstr("is whole")));
}

TEST(Failure, AFullOrReadOnlyDiskStopsARunWithItsLastSaveWhole) {
  const TinyRun run;
  ASSERT_EQ(run.train_with(fault("kill", "optimizer-000007", 1)).status, -SIGKILL);
  // A file's steps are its writes, its sync and its renaming.
  for (const auto& [file, step] : {std::pair("state/games", 1),
                                   {"replay/", 2},
                                   {"checkpoints/", 1},
                                   {"metrics.jsonl", 1},
                                   {"run.previous.json", 3},
                                   {"run.previous.json", 5}}) {
    SCOPED_TRACE(file);
    const testing::ProgramResult outcome = run.train_with(fault("full", file, step));
    expect_stopped(outcome, "No space left on device");
    EXPECT_THAT(outcome.err, HasSubstr("cannot write " + run.path().string()));
    EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr("set aside")));
    EXPECT_TRUE(read_file(run / "metrics.jsonl").ends_with("}\n"));
  }
  expect_stopped(run.train_with(fault("read-only", "checkpoints/", 1)), "Read-only file system");
  const testing::ProgramResult at_start = run.train_with(fault("read-only", "", 1));
  EXPECT_EQ(at_start.status, 1);
  EXPECT_THAT(at_start.err, HasSubstr("Read-only file system"));

  run.finish().expect_same_as(TinyRun().finish());
  EXPECT_EQ(run.train_with(fault("read-only", "", 1)).status, 0);  // a finished run needs no writing
}

TEST(Failure, AFullDiskLeavesAnOlderExportOrReportAsItWas) {
  const TinyRun run;
  run.finish();
  for (const std::string name : {"model.onnx", "model.safetensors", "report.html"}) {
    write_file(run / name, "older");
    const auto before = files_in(run.path());
    std::vector<std::string> command = {"export", run.path(), "--output", run / name};
    if (name == "report.html") command = {"report", run.path()};
    const testing::ProgramResult outcome = testing::Background(command, fault("full", name, 1)).finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(name + ": No space left on device"));
    EXPECT_TRUE(files_in(run.path()) == before);
  }
}

// Adam divides by the root of its second moment, so a negative one makes the next weights NaN. With small
// batches the next loss shows that; with large ones the weights would go to self-play first.
TEST(Failure, DivergenceStopsARunBeforeItIsPlayedOrSaved) {
  const TinyRun run;
  Manifest save = run.finish().manifest();
  const fs::path file = run / save.optimizer_file();
  TensorFile optimizer = TensorFile::load(file);
  std::ranges::fill(optimizer.tensors.at("value.weight.second_moment").as(), -1e9F);
  optimizer.save(file);
  save.checksums[save.optimizer_file()] = stated_checksum(file);
  save.write(run.path());
  const std::string weights = run.weights();

  expect_stopped(run.train({"stop.games=200", "learner.batch_size=8"}), "the loss is no longer finite");
  expect_stopped(run.train({"stop.games=200", "learner.batch_size=200"}), "value.weight is no longer finite");
  EXPECT_THAT(read_file(run / "train.log"), HasSubstr("no longer finite"));
  EXPECT_TRUE(run.weights() == weights);
}

TEST(Failure, InAWorkerThreadStopsTheWholeRun) {
  const TinyRun run({"model.type=pattern", "threads=3", "stop.games=0"});
  expect_stopped(run.train_with(fault("memory", "metrics.jsonl", 1)), "out of memory");
}

}  // namespace
}  // namespace outflank::training
