#include "selfplay/self_play.h"

#include <gtest/gtest.h>

#include <csignal>
#include <set>

#include "common/error.h"
#include "selfplay/replay.h"
#include "tests/mcts/fakes.h"

namespace outflank::selfplay {
namespace {

const std::vector<Game> kSampleGames = {Game::othello(6),  Game::othello(10), Game::reversi(6),
                                        Game::reversi(10), Game::royal(2, 5), Game::royal(3, 7),
                                        Game::royal(6)};

std::vector<std::byte> bytes_of(const model::Examples& examples) {
  return std::visit(
      [](const auto& list) {
        const auto bytes = std::as_bytes(std::span(list));
        return std::vector<std::byte>(bytes.begin(), bytes.end());
      },
      examples);
}

// A few games with a network that knows nothing.
struct SmallRun {
  explicit SmallRun(const Game& game, int threads = 1, const std::string& type = "gumbel",
                    int random_plies = 4)
      : pool(threads),
        model(mcts::fake_model(game)),
        self_play(SelfPlay::create(game, mcts::half_margin(game), {.type = type},
                                   {.games_per_thread = 6 / threads,
                                    .batch_size = 2,
                                    .random_plies = random_plies,
                                    .exact_empties = 4},
                                   Random(7), pool)) {}

  Round play(int moves = 1000) { return self_play->play(model.fast, {moves, 6}); }

  ThreadPool pool;
  model::Model model;
  std::unique_ptr<SelfPlay> self_play;
};

TEST(SelfPlay, PlaysWholeLegalGamesThatAllDiffer) {
  for (const Game& game : kSampleGames) {
    for (const char* const type : {"gumbel", "puct"}) {
      const Round round = SmallRun(game, 1, type, 0).play();  // so only the search's noise tells games apart
      EXPECT_EQ(std::set(round.games.begin(), round.games.end()).size(), 6) << game.name();
      for (const Transcript& played : round.games) {
        Position position(game);
        for (const Move move : played.moves) {
          while (position.must_pass()) position.play(kPass);
          position.play(move);
        }
        EXPECT_TRUE(position.is_over());
      }
    }
  }
}

TEST(SelfPlay, ThreadsDoNotChangeTheGames) {
  for (const Game& game : kSampleGames)
    EXPECT_TRUE(bytes_of(SmallRun(game, 1).play().examples) == bytes_of(SmallRun(game, 3).play().examples));
}

TEST(SelfPlay, UnfinishedGamesCarryOnExactlyAfterASave) {
  for (const Game& game : kSampleGames) {
    SmallRun original(game);
    original.play(9);
    SmallRun resumed(game);
    TensorFile saved = original.self_play->save();
    resumed.self_play->load(saved);
    EXPECT_TRUE(bytes_of(original.play().examples) == bytes_of(resumed.play().examples)) << game.name();

    std::ranges::fill(saved.tensors.at("plies").bytes, std::byte{255});
    EXPECT_THROW(resumed.self_play->load(saved), InputError);
  }
}

TEST(SelfPlay, GamesSavedWithoutTheirStartsBeginFromTheStandardOne) {
  SmallRun original(Game::othello(6));
  original.play(9);
  TensorFile saved = original.self_play->save();
  saved.tensors.erase("starts");
  SmallRun resumed(Game::othello(6));
  resumed.self_play->load(saved);
  EXPECT_EQ(original.play().games, resumed.play().games);
}

// Whether it comes in a search or, after the last evaluation of a batch, among the solver's targets.
TEST(SelfPlay, AnInterruptedRoundIsUndoneAndThenRepeatsExactly) {
  const Game game = Game::othello(6);
  SmallRun undisturbed(game);
  undisturbed.play(9);
  const Round expected = undisturbed.play();
  for (const std::int64_t evaluations : {std::int64_t{1}, expected.simulations / 2, expected.simulations}) {
    SmallRun run(game);
    run.play(9);
    Interrupt interrupt;
    std::int64_t left = evaluations;
    const model::Model interrupting = mcts::fake_model(game, {}, [&](const Board<Bits256>&) {
      if (--left == 0) interrupt.raise(SIGINT);
      return 0.0F;
    });
    const Round abandoned = run.self_play->play(interrupting.fast, {1000, 6}, nullptr, interrupt);
    EXPECT_TRUE(abandoned.abandoned && abandoned.games.empty());
    SmallRun resumed(game);
    resumed.self_play->load(run.self_play->save());
    EXPECT_TRUE(bytes_of(resumed.play().examples) == bytes_of(expected.examples)) << evaluations;
  }
}

TEST(SelfPlay, GamesBeginWithAnOpeningThatIsNotLearnedFrom) {
  for (const Game& game : kSampleGames) {
    const Transcript whole = SmallRun(game).play().games[0];
    const Transcript opening = {whole.start, {whole.moves.begin(), whole.moves.begin() + 12}};
    SmallRun run(game, 1, "gumbel", 0);
    run.self_play->set_openings({opening});
    const Round round = run.play();
    std::size_t later_moves = 0;
    for (const Transcript& played : round.games) {
      EXPECT_TRUE(std::ranges::equal(opening.moves, std::span(played.moves).first(12))) << game.name();
      later_moves += played.moves.size() - 12;
    }
    if (game.variant != "royal") {  // whose moves are several examples each
      EXPECT_EQ(bytes_of(round.examples).size(), later_moves * model::example_bytes(game));
    }
  }
}

// Of each plane of a tensor's row, whatever follows the squares stays where it is.
std::vector<float> moved_planes(std::span<const float> row, int plane_size, int symmetry, int size) {
  std::vector<float> moved(row.size());
  for (int entry = 0; entry < row.size(); ++entry) {
    const int square = entry % plane_size;
    moved[square < size * size ? entry - square + transform(square, symmetry, size) : entry] = row[entry];
  }
  return moved;
}

TEST(Example, EveryTargetFollowsAllEightSymmetries) {
  for (const Game& game : kSampleGames) {
    const model::Examples examples = SmallRun(game).play().examples;
    const TensorFile plain = model::unpack_examples(game, bytes_of(examples));
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
      model::Examples images = examples;
      std::visit(
          [&](auto& list) {
            for (auto& example : list) example = example.transformed(symmetry, game.size);
          },
          images);
      const TensorFile moved = model::unpack_examples(game, bytes_of(images));
      for (const auto& [name, tensor] : plain.tensors) {
        const bool spatial = name != "value" && name != "outcome" && !name.ends_with("_weight");
        const int plane_size = name == "policy" ? model::Encoding(game).policy_size : game.squares();
        const std::vector<float> expected =
            moved_planes(tensor.as(), plane_size, spatial ? symmetry : 0, game.size);
        EXPECT_TRUE(std::ranges::equal(moved.tensors.at(name).as(), expected,
                                       [](float a, float b) { return std::abs(a - b) < 1e-6F; }))
            << game.name() << ", " << name << ", symmetry " << symmetry;
      }
    }
  }
}

TEST(Example, ThePlanesShowTheSupplyAndTheSeatsFromTheMoversSide) {
  const auto planes_of = [](const Position& position) {
    const model::Encoding encoding(position.game());
    std::vector<float> planes(encoding.planes.size() * position.size() * position.size());
    model::write_board(encoding, model::batch_of(position.game(), {&position, 1}), 0, planes.data());
    return planes;
  };
  const std::vector<float> reversi = planes_of(mcts::position_after({"b2"}, Game::reversi(4)));
  ASSERT_EQ(reversi.size(), 5 * 16);
  EXPECT_EQ(reversi[3 * 16], 1);
  EXPECT_EQ(reversi[5 * 16 - 1], 7.0F / 8);

  const Position start(Game::royal(4));
  const Position position = start.after(start.legal_moves()[0]);
  const std::vector<float> royal = planes_of(position);
  ASSERT_EQ(royal.size(), 8 * 81);
  for (Move square = 0; square < 81; ++square) {
    for (const auto& [plane, seat] : {std::pair{0, 1}, {5, 2}, {6, 3}, {7, 0}})
      EXPECT_EQ(royal[plane * 81 + square], position.owner(square) == seat ? 1 : 0);
  }
}

using PlainExample = model::Example<Othello<Bits64>>;

// Their values are their numbers, in millionths.
model::Examples numbered_examples(int first, int count) {
  std::vector<PlainExample> examples(count, {.planes = {.legal = 1}});
  for (int index = 0; index < count; ++index)
    examples[index].value[0] = 1e-6F * static_cast<float>(first + index);
  return examples;
}

TEST(ReplayWindow, KeepsTheNewestShareWithinItsBounds) {
  ReplayWindow window({}, {.newest = 0.5, .min_positions = 1000, .max_positions = 100'000});
  for (const auto& [added, size] : {std::pair{600, 600}, {600, 1000}, {8800, 5000}, {300'000, 100'000}}) {
    window.add(numbered_examples(static_cast<int>(window.end()), added));
    EXPECT_EQ(window.size(), size);
  }
  model::Examples drawn = model::no_examples({});
  window.sample(2000, Random(1), drawn);
  std::set<float> values;
  std::set<Bits64> corners;
  for (const PlainExample& example : std::get<0>(drawn)) {
    values.insert(example.value[0]);
    corners.insert(example.planes.legal);
  }
  EXPECT_NEAR(*values.begin(), 0.2105, 0.0005);
  EXPECT_NEAR(*values.rbegin(), 0.3095, 0.0005);
  EXPECT_EQ(corners.size(), 4);
}

TEST(ReplayWindow, IsFilledAlikeByManyThreads) {
  ReplayWindow alone({}, {.newest = 0.5});
  ReplayWindow shared({}, {.newest = 0.5});
  ThreadPool pool(3);
  for (const int added : {2, 131'070, 0, 140'000}) {
    const model::Examples examples = numbered_examples(static_cast<int>(alone.end()), added);
    alone.add(examples);
    shared.add(examples, &pool);
  }
  const Tensor rows = shared.rows(shared.begin(), shared.end());
  EXPECT_TRUE(rows.bytes == alone.rows(alone.begin(), alone.end()).bytes);
  EXPECT_EQ(rows.as<PlainExample>().back().value[0], 1e-6F * 271'071);
}

TEST(ReplayWindow, IsRestoredFromItsRowsAndRefusesOthers) {
  ReplayWindow window({}, {.newest = 0.5, .min_positions = 1});
  window.add(numbered_examples(0, 200'000));
  ReplayWindow restored({}, {});
  restored.restart(window.begin());
  EXPECT_THROW(restored.restore(window.rows(150'000, 200'000), 150'000), InputError);
  restored.restore(window.rows(100'000, 150'000), 100'000);
  restored.restore(window.rows(150'000, 200'000), 150'000);
  EXPECT_TRUE(restored.rows(100'000, 200'000).bytes == window.rows(100'000, 200'000).bytes);

  const std::array off_the_board = {PlainExample{.planes = {.legal = Bits64{1} << 63}}};
  EXPECT_THROW(ReplayWindow(Game::othello(6), {}).restore(Tensor::from_rows<PlainExample>(off_the_board), 0),
               InputError);
  EXPECT_THROW(ReplayWindow(Game::reversi(), {}).restore(window.rows(100'000, 100'001), 0), InputError);
}

}  // namespace
}  // namespace outflank::selfplay
