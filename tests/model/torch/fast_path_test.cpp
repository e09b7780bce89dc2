// What surrounds CUDA's own calls, on the simulated device and on any GPU.

#include "model/torch/fast_path.h"

#include <gmock/gmock.h>

#include <thread>

#include "model/torch/backend.h"
#include "model/torch/stream.h"
#include "tests/model/support.h"

namespace outflank::model {
namespace {

using ::testing::HasSubstr;

// Its replays only count themselves.
class RecordingStream final : public Stream {
 public:
  explicit RecordingStream(bool plain, bool fails = false) : Stream(plain), fails_(fails) {}

  int recordings = 0;
  int replays = 0;

 private:
  Work record(const Work& /*work*/) override {
    ++recordings;
    if (fails_) throw std::runtime_error("the cause\nthe stack");
    return [this] { ++replays; };
  }

  bool fails_;
};

TEST(Stream, RecordsEachKeyOnceOnAThreadThatOutlivesItsCallers) {
  RecordingStream stream(false);
  std::vector<int> runs_on_that_thread;
  for (const int key : {1, 2, 1, 3, 2}) {
    std::jthread([&] {
      stream.repeat(key, [&] {
        thread_local int runs = 0;
        runs_on_that_thread.push_back(runs++);
      });
    }).join();
  }
  ASSERT_EQ(runs_on_that_thread.size(), 3);
  EXPECT_EQ(runs_on_that_thread[2], runs_on_that_thread[0] + 2);
  EXPECT_EQ(stream.recordings, 3);
  EXPECT_EQ(stream.replays, 2);
  EXPECT_THROW(stream.repeat(4, [] { throw std::length_error(""); }), std::length_error);
}

TEST(Stream, NamesTheCauseOfAFailedRecordingAndGoesOnWithout) {
  for (const bool plain : {false, true}) {
    RecordingStream stream(plain, true);
    int runs = 0;
    ::testing::internal::CaptureStderr();
    for (int call = 0; call < 3; ++call) stream.repeat(0, [&] { ++runs; });
    EXPECT_EQ(::testing::internal::GetCapturedStderr().ends_with(": the cause\n"), !plain);
    EXPECT_EQ(runs, 3);
    EXPECT_EQ(stream.recordings, plain ? 0 : 1);
  }
}

TEST(FastPath, IsFaultedForAnErrorAMismatchOrNaNButNotForRounding) {
  const auto fault_if_it_gives = [](const std::function<float()>& number) {
    return fault_of_fast_path(choose_device("simulated"), [&](const Device& device) {
      return std::vector{3.0F, device.plain ? 4 : number()};
    });
  };
  EXPECT_EQ(fault_if_it_gives([] { return 4.02F; }), "");
  EXPECT_EQ(fault_if_it_gives([] { return 5.0F; }), "differs from the plain one by 20%");
  EXPECT_THAT(fault_if_it_gives([] { return std::nanf(""); }), HasSubstr("not finite"));
  EXPECT_EQ(fault_if_it_gives([]() -> float { throw std::runtime_error("no plan\nstack"); }),
            "fails (no plan)");
}

class EachDevice : public ::testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (on_gpu() && cuda_devices() == 0) GTEST_SKIP() << "there is no GPU";
  }

  static bool on_gpu() { return std::string_view(GetParam()) == "cuda"; }
};

TEST_P(EachDevice, PassesTheCheckOfItsFastPath) {
  for (const Game& game : {Game::reversi(6), Game::royal(3, 7)}) {
    const auto weights = std::make_shared<const Weights>(Weights::initial(game, kSmallResnet, Random()));
    EXPECT_FALSE(check_fast_path(choose_device(GetParam()), weights, 70, 32).plain);
  }
}

// cuDNN picks its kernels by the shapes. On a GPU the second batch is a graph's replay.
TEST_P(EachDevice, AgreesWithTheCpuAtTheShapesOfGpuYaml) {
  constexpr int kRows = 1024;
  const auto weights = lively_weights(Game(), {.type = "resnet", .blocks = 6, .channels = 64});
  const std::vector<Position> positions = varied_positions(Game(), on_gpu() ? 2 * kRows : kRows);
  const Model model = make_model(weights, choose_device(GetParam()));
  const Answers got = answers_of(model.fast, positions, kRows);
  const Answers wanted = answers_of(model.exact, positions, 64);
  ASSERT_GT(spread_of(wanted.values), 0.05F);
  const double tolerance = on_gpu() ? 0.02 : 1e-4;
  expect_close(got.priors, wanted.priors, tolerance, tolerance / 4);
  expect_close(got.values, wanted.values, tolerance, tolerance / 4);
}

INSTANTIATE_TEST_SUITE_P(Of, EachDevice, ::testing::Values("simulated", "cuda"),
                         [](const auto& test) { return std::string(test.param); });

}  // namespace
}  // namespace outflank::model
