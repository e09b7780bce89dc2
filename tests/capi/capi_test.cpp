#include <gmock/gmock.h>
#include <outflank.h>

#include <cmath>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "model/weights.h"

namespace outflank::capi {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

using PositionHandle = std::unique_ptr<outflank_position, decltype(&outflank_position_free)>;
using PlayerHandle = std::unique_ptr<outflank_player, decltype(&outflank_player_free)>;
using SolverHandle = std::unique_ptr<outflank_solver, decltype(&outflank_solver_free)>;

PositionHandle start(const char* game) {
  outflank_position* position = nullptr;
  EXPECT_EQ(outflank_position_new(game, &position), OUTFLANK_OK) << outflank_last_error();
  return {position, outflank_position_free};
}

PlayerHandle named_player(const char* text) {
  outflank_player* player = nullptr;
  EXPECT_EQ(outflank_player_new(text, 1, &player), OUTFLANK_OK) << outflank_last_error();
  return {player, outflank_player_free};
}

// An untrained network for 8x8. Its bytes are gone by the time that it searches.
PlayerHandle model_player(const char* options) {
  const std::string bytes = model::Weights::initial(Game(), {.hidden = 32}, Random(1)).file.serialise();
  outflank_player* player = nullptr;
  EXPECT_EQ(outflank_player_from_bytes(bytes.data(), bytes.size(), options, 1, &player), OUTFLANK_OK)
      << outflank_last_error();
  return {player, outflank_player_free};
}

SolverHandle new_solver() {
  outflank_solver* solver = nullptr;
  EXPECT_EQ(outflank_solver_new(1, 1, &solver), OUTFLANK_OK);
  return {solver, outflank_solver_free};
}

std::vector<std::string> legal_names(const PositionHandle& position) {
  std::size_t count = 0;
  EXPECT_EQ(outflank_position_legal_moves(position.get(), nullptr, 0, &count), OUTFLANK_OK);
  std::vector<outflank_move> moves(count);
  EXPECT_EQ(outflank_position_legal_moves(position.get(), moves.data(), count, &count), OUTFLANK_OK);
  std::vector<std::string> names;
  for (const outflank_move move : moves) {
    char name[OUTFLANK_MOVE_NAME_SIZE];
    EXPECT_EQ(outflank_move_name(position.get(), move, name), OUTFLANK_OK);
    names.emplace_back(name);
  }
  return names;
}

outflank_status play(const PositionHandle& position, const std::string& name) {
  outflank_move move = 0;
  const outflank_status status = outflank_move_parse(position.get(), name.c_str(), &move);
  return status != OUTFLANK_OK ? status : outflank_position_play(position.get(), move);
}

std::string text_of(const PositionHandle& position) {
  char text[OUTFLANK_POSITION_TEXT_SIZE];
  EXPECT_EQ(outflank_position_text(position.get(), text), OUTFLANK_OK);
  return text;
}

int count_leaves(const PositionHandle& position, int depth) {
  if (depth == 0) return 1;
  int leaves = 0;
  for (const std::string& name : legal_names(position)) {
    EXPECT_EQ(play(position, name), OUTFLANK_OK);
    leaves += count_leaves(position, depth - 1);
    EXPECT_EQ(outflank_position_undo(position.get()), OUTFLANK_OK);
  }
  return leaves;
}

void expect_refusal(outflank_status status, const std::string& cause) {
  EXPECT_EQ(status, OUTFLANK_BAD_INPUT) << cause;
  EXPECT_THAT(outflank_last_error(), HasSubstr(cause));
}

TEST(CPosition, PlaysAndUndoesByThePublishedCounts) {
  const PositionHandle position = start(nullptr);
  EXPECT_EQ(count_leaves(position, 4), 244);
  EXPECT_THAT(legal_names(position), ElementsAre("d3", "c4", "f5", "e6"));
  ASSERT_EQ(play(position, "F5"), OUTFLANK_OK);
  EXPECT_EQ(outflank_position_to_move(position.get()), OUTFLANK_WHITE);
  EXPECT_EQ(outflank_position_discs(position.get(), OUTFLANK_BLACK), 4);
  EXPECT_EQ(outflank_position_owner(position.get(), 4 * 8 + 5), OUTFLANK_BLACK);
  EXPECT_EQ(outflank_position_owner(position.get(), 64), OUTFLANK_EMPTY);
  EXPECT_EQ(outflank_position_discs(position.get(), 2), 0);
}

TEST(CPosition, WritesNoMoreMovesThanThereIsRoomFor) {
  outflank_move moves[3] = {0, 0, 99};
  std::size_t count = 0;
  ASSERT_EQ(outflank_position_legal_moves(start("").get(), moves, 2, &count), OUTFLANK_OK);
  EXPECT_EQ(count, 4);
  EXPECT_THAT(moves, ElementsAre(19, 26, 99));
}

TEST(CPosition, KeepsANamedSideThatMustPass) {
  const PositionHandle position = start("size=4");
  ASSERT_EQ(outflank_position_set(position.get(), "-XOO OOOO OOOO OOOO X\n"), OUTFLANK_OK);
  EXPECT_THAT(legal_names(position), ElementsAre("pass"));
  expect_refusal(play(position, "b1"), "b1");
  EXPECT_EQ(text_of(position), "-XOOOOOOOOOOOOOO X");

  outflank_position* copy = nullptr;
  ASSERT_EQ(outflank_position_copy(position.get(), &copy), OUTFLANK_OK);
  ASSERT_EQ(play(position, "a1"), OUTFLANK_OK);
  EXPECT_EQ(outflank_position_margin(position.get(), OUTFLANK_WHITE), 16);
  EXPECT_TRUE(outflank_position_is_over(position.get()));
  EXPECT_FALSE(outflank_position_is_over(copy));
  outflank_position_free(copy);
}

TEST(CPlayer, PlaysEveryVariantToItsEnd) {
  const PlayerHandle player = named_player("random");
  for (const char* const game : {"size=16", "variant=reversi, size=6", "variant=royal,players=3,size=7"}) {
    const PositionHandle position = start(game);
    int plies = 0;
    for (outflank_analysis analysis{}; outflank_position_is_over(position.get()) == 0; ++plies) {
      ASSERT_EQ(outflank_player_search(player.get(), position.get(), nullptr, &analysis), OUTFLANK_OK);
      ASSERT_NE(analysis.move, OUTFLANK_PASS) << "forced passes are made for the caller";
      ASSERT_EQ(outflank_position_play(position.get(), analysis.move), OUTFLANK_OK);
    }
    EXPECT_GT(plies, 10) << game;
    const std::string text = text_of(position);
    ASSERT_EQ(outflank_position_set(position.get(), text.c_str()), OUTFLANK_OK);
    EXPECT_EQ(text_of(position), text);
  }
}

TEST(CPlayer, SearchesWithAModelFromBytes) {
  outflank_analysis tree{};
  ASSERT_EQ(outflank_player_search(model_player("simulations=50").get(), start("").get(), nullptr, &tree),
            OUTFLANK_OK);
  EXPECT_EQ(tree.nodes, 50);
  EXPECT_NEAR(tree.discs, 64 * tree.value, 1e-4);

  // Its own limit ends the search long before the caller's.
  const outflank_limits limits = {.seconds = 500};
  outflank_analysis deep{};
  ASSERT_EQ(outflank_player_search(model_player("depth=3").get(), start("").get(), &limits, &deep),
            OUTFLANK_OK);
  EXPECT_EQ(deep.depth, 3);
  EXPECT_FALSE(std::isnan(deep.discs));
}

TEST(CPlayer, AStopFromAnotherThreadGivesTheBestMoveSoFar) {
  for (const char* const options : {"search=mcts,seconds=10000", "search=alphabeta,seconds=10000"}) {
    const PlayerHandle player = model_player(options);
    const PositionHandle position = start("");
    outflank_analysis analysis{};
    std::thread searching([&] {
      EXPECT_EQ(outflank_player_search(player.get(), position.get(), nullptr, &analysis), OUTFLANK_OK);
    });
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    outflank_player_stop(player.get());
    searching.join();
    EXPECT_EQ(outflank_position_play(position.get(), analysis.move), OUTFLANK_OK);
  }
}

TEST(CPlayer, AStopServesOneSearchAndCanBeWithdrawn) {
  const PlayerHandle player = model_player("simulations=300,reuse_tree=false");
  const auto simulations = [&] {
    outflank_analysis analysis{};
    EXPECT_EQ(outflank_player_search(player.get(), start("").get(), nullptr, &analysis), OUTFLANK_OK);
    return analysis.nodes;
  };
  outflank_player_stop(player.get());
  EXPECT_LT(simulations(), 10);
  EXPECT_EQ(simulations(), 300);
  outflank_player_stop(player.get());
  outflank_player_cancel_stop(player.get());
  EXPECT_EQ(simulations(), 300);
}

TEST(CSolver, SolvesAfterBeingStopped) {
  const SolverHandle solver = new_solver();
  outflank_solution solution{};
  outflank_solver_stop(solver.get());
  EXPECT_EQ(outflank_solver_solve(solver.get(), start("").get(), &solution), OUTFLANK_STOPPED);
  ASSERT_EQ(outflank_solver_solve(solver.get(), start("size=4").get(), &solution), OUTFLANK_OK);
  EXPECT_EQ(solution.score, -10);  // 3 discs to 11, and the two empty squares go to White

  const PlayerHandle perfect = named_player("perfect");
  outflank_analysis analysis{};
  outflank_player_stop(perfect.get());
  EXPECT_EQ(outflank_player_search(perfect.get(), start("").get(), nullptr, &analysis), OUTFLANK_STOPPED);
  ASSERT_EQ(outflank_player_search(perfect.get(), start("size=4").get(), nullptr, &analysis), OUTFLANK_OK);
  EXPECT_TRUE(analysis.exact);
  EXPECT_EQ(analysis.discs, -10);
}

TEST(CErrors, WrongInputIsAStatusAndAMessage) {
  outflank_position* no_position = nullptr;
  outflank_player* no_player = nullptr;
  outflank_solver* no_solver = nullptr;
  expect_refusal(outflank_position_new("size=7", &no_position), "size");
  expect_refusal(outflank_position_new("reversi", &no_position), "KEY=VALUE");
  expect_refusal(outflank_position_new("", nullptr), "NULL");
  expect_refusal(outflank_player_new("nobody", 1, &no_player), "nobody");
  expect_refusal(outflank_player_new("random", -1, &no_player), "threads");
  expect_refusal(outflank_player_from_bytes("not a model", 11, nullptr, 1, &no_player), "safetensors");
  expect_refusal(outflank_solver_new(1, 0, &no_solver), "memory_mb");
  EXPECT_TRUE(no_position == nullptr && no_player == nullptr && no_solver == nullptr);

  const PositionHandle position = start("");
  expect_refusal(outflank_position_play(position.get(), 0), "a1");
  for (const outflank_move move : {-2, 64, 1 << 20})
    expect_refusal(outflank_position_play(position.get(), move), "not a move");
  expect_refusal(outflank_position_undo(position.get()), "no move");
  expect_refusal(outflank_position_set(position.get(), "---- X"), "4 cells");
  EXPECT_EQ(text_of(position), text_of(start("")));

  outflank_analysis analysis{};
  outflank_solution solution{};
  const outflank_limits limits = {.seconds = NAN};
  const PlayerHandle player = model_player(nullptr);
  expect_refusal(outflank_player_search(player.get(), position.get(), &limits, &analysis), "limit");
  expect_refusal(outflank_player_search(player.get(), start("size=6").get(), nullptr, &analysis), "6x6");
  expect_refusal(outflank_player_search(nullptr, position.get(), nullptr, &analysis), "NULL");
  expect_refusal(outflank_solver_solve(new_solver().get(), start("variant=royal").get(), &solution), "royal");
}

TEST(CErrors, EachThreadHasItsOwnMessage) {
  outflank_player* player = nullptr;
  outflank_player_new("mine", 1, &player);
  std::thread([&] { outflank_player_new("theirs", 1, &player); }).join();
  EXPECT_THAT(outflank_last_error(), HasSubstr("mine"));
}

}  // namespace
}  // namespace outflank::capi
