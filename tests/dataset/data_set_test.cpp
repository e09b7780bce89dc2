#include "dataset/data_set.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "common/files.h"
#include "dataset/example_file.h"
#include "dataset/held_out.h"
#include "dataset/opening_file.h"
#include "dataset/record_examples.h"
#include "selfplay/self_play.h"
#include "tests/mcts/fakes.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace outflank::dataset {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::input_error;
using PlainExample = model::Example<Othello<Bits64>>;

constexpr const char* kWipeOut = "d3c3b3d2e1d6d7e3f4\n";  // Black takes all 13 discs
constexpr const char* kAfterF5 = "---------------------------OX------XXX-------------------------- O;";

std::vector<std::byte> bytes_of(const model::Examples& examples) {
  return std::visit(
      [](const auto& list) {
        const auto bytes = std::as_bytes(std::span(list));
        return std::vector<std::byte>(bytes.begin(), bytes.end());
      },
      examples);
}

selfplay::Round self_play_round(const Game& game) {
  ThreadPool pool(1);
  return selfplay::SelfPlay::create(
             game, mcts::half_margin(game), {},
             {.games_per_thread = 3, .random_plies = 0, .td_lambda = 1, .exact_empties = 0}, Random(3), pool)
      ->play(mcts::fake_model(game).fast, {10'000, 4});
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

class Files : public ::testing::Test {
 protected:
  std::filesystem::path file(const std::string& name, const std::string& content) {
    write_file(folder_ / name, content);
    return folder_ / name;
  }

  std::vector<PlainExample> examples_of(const std::string& name, const std::string& content) {
    DataSet data({}, {}, {.held_out = 0}, 1e6);
    data.add_file(file(name, content), never_);
    const Tensor rows = data.training.rows(0, data.training.size());
    return {rows.as<PlainExample>().begin(), rows.as<PlainExample>().end()};
  }

  std::string refusal(const std::filesystem::path& path, const Game& game = {}, double room = 1e6) {
    return input_error([&] { DataSet(game, {game.squares()}, {}, room).add_file(path, never_); });
  }

  testing::TempDir folder_;
  Interrupt never_;
};

TEST_F(Files, AGameTeachesItsMovesAndItsResult) {
  const std::vector<PlainExample> examples = examples_of("game.txt", kWipeOut);
  ASSERT_EQ(examples.size(), 9);
  EXPECT_EQ(examples[0].probability(19), 1);  // d3
  EXPECT_EQ(examples[1].probability(18), 1);  // c3
  EXPECT_FLOAT_EQ(examples[0].value[0], 1);
  EXPECT_FLOAT_EQ(examples[1].value[0], -1);
  EXPECT_EQ(count(examples[0].final_discs[0]), 13);
  EXPECT_EQ(count(examples[1].final_discs[1]), 13);
}

TEST_F(Files, AScoredPositionTeachesItsBestMovesAndTheirScore) {
  const auto examples = examples_of("one.obf", std::string(kAfterF5) + " d6:+4; f6:+4; f4:-6;\n");
  ASSERT_EQ(examples.size(), 1);
  EXPECT_NEAR(examples[0].probability(43), 0.5, 0.005);
  EXPECT_NEAR(examples[0].probability(45), 0.5, 0.005);
  EXPECT_EQ(examples[0].probability(29), 0);
  EXPECT_FLOAT_EQ(examples[0].value[0], 4.0F / 64);
  EXPECT_EQ(examples[0].weights.ownership, 0);
}

TEST_F(Files, WholeGamesAreHeldOutAndOpenOnesLeftOut) {
  DataSet data({}, {}, {.held_out = 0.1}, 1e6);
  EXPECT_THAT(data.add_file(file("games.txt", repeated(kWipeOut, 25) + "f5d6c3d3c4\n"), never_),
              HasSubstr("207 positions to learn from, and 18 held out; 1 records without a result"));
}

TEST_F(Files, ABareWinTeachesWhoWonAndALossOnTimeNothing) {
  const std::string moves = "\n\n1. f5 d6 2. c3 d3 3. c4 1-0\n";
  const auto examples = examples_of("won.pgn", "[Result \"1-0\"]" + moves);
  ASSERT_EQ(examples.size(), 5);
  EXPECT_FLOAT_EQ(examples[0].value[0], 1.0F / 64);
  EXPECT_FLOAT_EQ(examples[1].value[0], -1.0F / 64);
  EXPECT_TRUE(examples[0].weights.value_is_bound);
  EXPECT_EQ(examples[0].weights.ownership, 0);
  for (const char* const reason : {"Ann won on time", "Time", "time forfeit"}) {
    EXPECT_THAT(
        refusal(file("time.pgn", fmt::format("[Result \"1-0\"]\n[Termination \"{}\"]{}", reason, moves))),
        HasSubstr("holds nothing"));
  }
}

TEST_F(Files, APositionWithAScoreOfItsOwnTeachesOnlyTheValue) {
  const auto examples =
      examples_of("scored.txt", read_file(OUTFLANK_SOURCE_DIR "/tests/records/samples/board-and-score.txt"));
  ASSERT_EQ(examples.size(), 2);
  EXPECT_EQ(examples[0].weights.policy, 0);
  EXPECT_EQ(examples[0].weights.value, model::TargetWeights::kFull);
}

TEST_F(Files, NoHeldOutPositionIsLearnedFromInAnyOrientation) {
  const auto held_out = [&](const std::string& second) {
    DataSet data({}, {}, {.held_out = 0.5}, 1e6);
    data.add_file(file("two.txt", kWipeOut + second), never_);
    EXPECT_EQ(data.held_out.size(), 9);
    data.separate_held_out();
    return data.held_out.size();
  };
  EXPECT_EQ(held_out(kWipeOut), 0);
  EXPECT_EQ(held_out("c4c3c2b4a5f4g4c5d6\n"), 0);  // the same game, mirrored in the diagonal
  EXPECT_EQ(held_out("e6f4e3f6g5d6e7f5c5\n"), 7);  // another, which parts from it at the second move
}

TEST_F(Files, ThatCannotBeLearnedFromAreNamed) {
  EXPECT_THAT(refusal(file("bare.obf", std::string(kAfterF5) + "\n")), HasSubstr("bare.obf holds nothing"));
  EXPECT_THAT(refusal(file("empty.txt", "")), HasSubstr("empty.txt holds nothing"));
  EXPECT_THAT(refusal(file("one.obf", std::string(kAfterF5) + " d6:+4;\n"), Game::othello(6)),
              HasSubstr("8x8"));
  EXPECT_THAT(refusal(file("many.txt", repeated(kWipeOut, 10)), {}, 120 * 50),
              HasSubstr("more than the 50 positions that fit"));
  TensorFile{{{"embedding", Tensor::zeros({2, 2})}}}.save(folder_ / "model.safetensors");
  EXPECT_THAT(refusal(folder_ / "model.safetensors"), HasSubstr("use start_from"));
  make_example_file(Game::othello(6), {36}, {}).save(folder_ / "six.safetensors");
  EXPECT_THAT(refusal(folder_ / "six.safetensors"), HasSubstr("it is for 6x6 othello, not 8x8 othello"));
}

TEST_F(Files, TheMemoryOfALargeOneIsJudgedFromItsStart) {
  constexpr int kGames = 120'000;
  const auto path = file("large.txt", repeated(kWipeOut, 60'000));
  std::filesystem::resize_file(path, kGames * std::string(kWipeOut).size());  // the rest is never read
  EXPECT_NEAR(estimate_footprint(path, {}).kept / (kGames * 9 * 120), 1, 0.01);
  EXPECT_THAT(input_error([&] { estimate_footprint(folder_.path(), {}); }), HasSubstr("not a file"));
}

TEST_F(Files, OpeningsAreKeptWholeAndFinishedGamesCutInTheirFirstHalf) {
  const auto openings = read_opening_file(file("openings.txt", "f5d6c3d3c4\n" + repeated(kWipeOut, 40)), {});
  ASSERT_EQ(openings.size(), 41);
  EXPECT_THAT(openings[0].moves, ElementsAre(37, 43, 18, 19, 26));
  std::set<std::size_t> lengths;
  for (const selfplay::Transcript& opening : std::span(openings).subspan(1))
    lengths.insert(opening.moves.size());
  EXPECT_THAT(lengths, ElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(input_error([&] { read_opening_file(file("none.txt", ""), {}); }), HasSubstr("no position"));
}

TEST(RecordExamples, HaveThePositionsAndResultsThatSelfPlayGaveInEveryGame) {
  for (const Game& game : {Game::othello(10), Game::reversi(6), Game::royal(2, 5), Game::royal(3, 7)}) {
    const selfplay::Round round = self_play_round(game);
    std::vector<std::byte> rows;
    for (const selfplay::Transcript& played : round.games) {
      const auto own = bytes_of(record_examples({played.start, played.moves}, game, mcts::half_margin(game)));
      rows.insert(rows.end(), own.begin(), own.end());
    }
    const TensorFile expected = model::unpack_examples(game, bytes_of(round.examples));
    const TensorFile found = model::unpack_examples(game, rows);
    for (const char* const name : {"board", "outcome", "ownership"})
      EXPECT_TRUE(found.tensors.at(name).bytes == expected.tensors.at(name).bytes) << game.name() << name;
  }
}

TEST(ExampleFiles, GiveBackWhatWasExportedInEveryGame) {
  for (const Game& game :
       {Game::othello(6), Game::othello(10), Game::reversi(6), Game::royal(2, 5), Game::royal(3, 7)}) {
    const TensorFile written =
        make_example_file(game, mcts::half_margin(game), bytes_of(self_play_round(game).examples));
    const ExampleFile file(written, game, mcts::half_margin(game));
    const TensorFile again =
        make_example_file(game, mcts::half_margin(game), bytes_of(file.read(0, file.size())));
    EXPECT_GT(file.size(), 30);
    for (const auto& [name, tensor] : written.tensors) {
      const float tolerance = name == "policy" ? 0.01F : 0;
      EXPECT_TRUE(std::ranges::equal(tensor.as(), again.tensors.at(name).as(),
                                     [&](float a, float b) { return std::abs(a - b) <= tolerance; }))
          << game.name() << ", " << name;
    }
  }
}

TensorFile one_example(float value, const model::ValueScale& scale = {}) {
  PlainExample example{.planes = Othello<Bits64>::input(Othello<Bits64>(Game()).start()), .value = {value}};
  example.set_probability(19, 1);
  return make_example_file({}, scale, std::as_bytes(std::span(&example, 1)));
}

PlainExample read_on(const model::ValueScale& scale, TensorFile file) {
  return std::get<0>(ExampleFile(std::move(file), {}, scale).read(0, 1))[0];
}

TEST(ExampleFiles, ConvertValuesThatStandForMarginsAndRefuseOthers) {
  const TensorFile ten_behind = one_example(std::tanh(-10.0F / 20), {.linear = false});
  EXPECT_NEAR(read_on({}, ten_behind).value[0], -10.0 / 64, 1e-5);
  EXPECT_NEAR(read_on(mcts::half_margin(), ten_behind).value[0], -0.5 - 0.5 * std::tanh(0.5), 1e-5);
  EXPECT_NEAR(read_on({.linear = false}, one_example(10.0F / 64)).value[0], std::tanh(0.5), 1e-5);
  EXPECT_EQ(read_on(mcts::half_margin(), one_example(0.3F, mcts::half_margin())).value[0], 0.3F);
  EXPECT_THAT(input_error([] { read_on({}, one_example(0.3F, mcts::half_margin())); }),
              HasSubstr("for model.margin_weight 0.5, and cannot be turned"));
}

TEST(ExampleFiles, WithoutAScaleHaveTheTanhWhoseEndsAreBareWins) {
  const auto unstated = [](float value) {
    TensorFile file = one_example(value);
    file.metadata.clear();
    return read_on({}, file);
  };
  EXPECT_NEAR(unstated(std::tanh(0.5F)).value[0], 10.0 / 64, 1e-5);
  EXPECT_FLOAT_EQ(unstated(-1).value[0], -1.0F / 64);
  EXPECT_TRUE(unstated(-1).weights.value_is_bound);
  EXPECT_EQ(unstated(-1).weights.ownership, 0);  // its plane is all zeros
}

TEST(ExampleFiles, NeedOnlyBoardsPoliciesAndValuesAndRefuseUnsoundOnes) {
  TensorFile bare = one_example(0.5F);
  std::erase_if(bare.tensors, [](const auto& entry) {
    return entry.first.starts_with("o") || entry.first.ends_with("_weight");
  });
  const auto fault_with = [&](const char* name, int index, float number) {
    TensorFile changed = bare;
    changed.tensors.at(name).as()[index] = number;
    return input_error(
        [&] { EXPECT_EQ(std::get<0>(ExampleFile(changed, {}, {}).read(0, 1))[0].outcome[0], number); });
  };
  EXPECT_EQ(fault_with("value", 0, 0.25F), "(nothing was thrown)");
  EXPECT_THAT(fault_with("value", 0, 12), HasSubstr("example 1 has a value outside"));
  EXPECT_THAT(fault_with("value", 0, NAN), HasSubstr("example 1 has a value outside"));
  EXPECT_THAT(fault_with("policy", 19, 0), HasSubstr("no probability on a legal move"));
  EXPECT_THAT(fault_with("policy", 19, NAN), HasSubstr("probability outside"));
  EXPECT_THAT(fault_with("board", 27, 1), HasSubstr("marked twice"));
  bare.tensors.at("value") = Tensor::zeros({1});
  EXPECT_THAT(input_error([&] { ExampleFile(bare, {}, {}); }), HasSubstr("'value' of shape [1, 2]"));
}

TEST(HeldOut, IsTheCrossEntropyAndTheSquaredError) {
  const auto one = std::get<0>(ExampleFile(one_example(0.5F), {}, {}).read(0, 1));
  const model::Model even = mcts::fake_model({}, {}, [](const Board<Bits256>&) { return 0.2F; });
  const HeldOutLoss loss = held_out_loss(even, std::vector<PlainExample>(70, one[0]));
  EXPECT_NEAR(loss.policy, std::log(4), 1e-6);
  EXPECT_NEAR(loss.value, 0.09, 1e-6);
}

TEST(DataOptions, TakeAListInEveryForm) {
  DataOptions options;
  Settings settings;
  options.declare(settings);
  for (const char* const text : {"a.wtb,my b.pgn", "[a.wtb, my b.pgn]", " a.wtb , \"my b.pgn\","}) {
    settings.set("files", text);
    EXPECT_THAT(options.files, ElementsAre("a.wtb", "my b.pgn")) << text;
  }
  const std::vector<std::string> odd = {"[1980]", "Tamenori, H.pgn", "\"q\".ggf"};
  options.files = odd;
  settings.set("files", settings.values().at("files"));
  EXPECT_EQ(options.files, odd);
  settings.set("files", "[]");
  EXPECT_EQ(options.batch_share(), 0);
}

}  // namespace
}  // namespace outflank::dataset
