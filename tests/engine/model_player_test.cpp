#include <gmock/gmock.h>

#include "records/transcript.h"
#include "tests/engine/fakes.h"
#include "tests/support/errors.h"

namespace outflank::engine {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

PlayerSpec with_options(const std::string& options, const model::Model& model) {
  return PlayerSpec::parse("model:" + options + "path=.").with_model(model, ".");
}

TEST(ModelPlayer, TheOptionsAndTheModelChooseTheSearchAndTheNameReadsBack) {
  const model::Model pattern = random_network(6);
  const model::Model other = BlankModel(6).model;
  const std::vector<std::tuple<PlayerSpec, const model::Model*, std::string>> cases = {
      {with_options("", pattern), &pattern, "mcts"},
      {with_options("simulations=5,", pattern), &pattern, "mcts"},
      {with_options("seconds=1,exploration=2,", pattern), &pattern, "mcts"},
      {with_options("seconds=1,search=mcts,", pattern), &pattern, "mcts"},
      {with_options("seconds=1,", other), &other, "mcts"},
      {with_options("seconds=1,threads=2,memory_mb=5,", pattern), &pattern, "alphabeta"},
      {with_options("depth=3,selective=false,", pattern), &pattern, "alphabeta"},
      {with_options("nodes=1000,", pattern), &pattern, "alphabeta"},
      {with_options("skill=2,", pattern), &pattern, "alphabeta"},
      {with_options("search=alphabeta,", pattern), &pattern, "alphabeta"},
      {with_options("", pattern).at_depth(5), &pattern, "alphabeta"},
      {with_options("", other).at_depth(5), &other, "mcts"}};
  for (const auto& [spec, model, search] : cases) {
    EXPECT_THAT(spec.name(), HasSubstr("search=" + search));
    EXPECT_EQ(PlayerSpec::parse(spec.name()).with_model(*model, ".").name(), spec.name());
  }
}

TEST(ModelPlayer, AGamesClockIsTheOnlyLimitOfAPlayerThatNamesNone) {
  const model::Model pattern = random_network(6);
  const std::string name = with_options("", pattern).for_clock().name();
  EXPECT_EQ(name, "model:memory_mb=64,search=alphabeta,selective=true,solve_empties=0,path=.");
  EXPECT_EQ(PlayerSpec::parse(name).with_model(pattern, ".").for_clock().name(), name);
  EXPECT_THAT(with_options("search=mcts,", pattern).for_clock().name(), Not(HasSubstr("simulations")));
  EXPECT_THAT(with_options("simulations=9,", pattern).for_clock().name(), HasSubstr("simulations=9"));
}

TEST(ModelPlayer, TheStrongDefaultIsASecondAndGivesWayToEveryOtherLimit) {
  const model::Model pattern = random_network(6);
  const PlayerSpec open = with_options("", pattern);
  const PlayerSpec strong = open.with_strong_default();
  EXPECT_EQ(strong.name(), with_options("seconds=1,", pattern).name());
  EXPECT_EQ(with_options("", BlankModel(6).model).with_strong_default().name(),
            with_options("seconds=1,", BlankModel(6).model).name());
  EXPECT_EQ(strong.for_clock().name(), open.for_clock().name());
  EXPECT_EQ(strong.at_depth(5).name(), open.at_depth(5).name());
  EXPECT_EQ(strong.at_skill(3).name(), open.at_skill(3).name());
  EXPECT_EQ(strong.adviser().value_or(strong).name(), with_options("depth=8,", pattern).name());
  for (const char* const limit : {"simulations=200,", "depth=3,", "seconds=0.1,", "skill=2,"})
    EXPECT_EQ(with_options(limit, pattern).with_strong_default().name(), with_options(limit, pattern).name());
}

TEST(ModelPlayer, TheConstantsOfAlphaBetaAreOptionsThatTheNameListsOnceChanged) {
  const model::Model pattern = random_network(8);
  const PlayerSpec tuned = with_options("depth=6,reduction_scale=0.25,", pattern);
  EXPECT_THAT(tuned.name(), HasSubstr(",reduction_scale=0.25,"));
  EXPECT_THAT(tuned.name(), Not(HasSubstr("probcut")));
  EXPECT_EQ(PlayerSpec::parse(tuned.name()).with_model(pattern, ".").name(), tuned.name());

  const Interrupt never;
  const LiveGame game(records::parse_transcript("f5d6c3d3c4", 8));
  const auto nodes = [&](const PlayerSpec& spec) {
    return spec.make(8, 1, never)->decide_one(game, 0).nodes;
  };
  EXPECT_GT(nodes(tuned), nodes(with_options("depth=6,", pattern)));
}

TEST(ModelPlayer, OptionsThatContradictEachOtherOrTheModelAreRefused) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"depth=3,simulations=5,", "simulations is for search=mcts"},
      {"search=mcts,nodes=5,", "nodes is for search=alphabeta"},
      {"skill=3,seconds=1,", "skill sets the limits"},
      {"depth=3,", "needs a pattern network"}};
  for (const auto& mistake : cases) {
    EXPECT_THAT(testing::input_error([&] { with_options(mistake.first, BlankModel(6).model); }),
                HasSubstr(mistake.second));
  }
}

TEST(ModelPlayer, ItsOwnThreadsTakeThePlaceOfGames) {
  EXPECT_EQ(PlayerSpec::of(random_network(4), "depth=2,threads=2").usable_threads(7), 3);
  EXPECT_EQ(PlayerSpec::of(random_network(4), "depth=2,threads=2").usable_threads(1), 1);
}

TEST(ModelPlayer, AlphaBetaGivesTheBestMovesInDiscsWithLegalLines) {
  const Interrupt never;
  const auto player = PlayerSpec::of(random_network(8), "depth=3,selective=false").make(8, 1, never);
  const LiveGame game(records::parse_transcript("f5d6c3d3c4", 8));
  const Decision decision = player->decide_one({.game = &game, .lines = 3});
  EXPECT_EQ(decision.depth, 3);
  EXPECT_GT(decision.nodes, 0);
  ASSERT_EQ(decision.best.size(), 3);
  EXPECT_EQ(decision.best[0].move, decision.move);
  EXPECT_EQ(decision.best[0].discs, decision.discs);
  EXPECT_TRUE(std::ranges::is_sorted(decision.best, std::greater(), &Candidate::margin));
  for (const Candidate& candidate : decision.best) {
    Position position = game.position().after(candidate.move);
    EXPECT_FALSE(candidate.line.empty());
    for (const Move move : candidate.line) EXPECT_NO_THROW(position.play(move));
  }
}

TEST(ModelPlayer, AlphaBetaOwesNothingToEarlierGamesOrOtherSlots) {
  const Interrupt never;
  const auto player = PlayerSpec::of(random_network(8), "depth=4").make(8, 1, never);
  const LiveGame game(records::parse_transcript("f5d6c3d3c4", 8));
  const std::int64_t fresh = player->decide_one({.game = &game}).nodes;
  EXPECT_LT(player->decide_one({.game = &game}).nodes, fresh);
  EXPECT_EQ(player->decide_one({.game = &game, .slot = 1}).nodes, fresh);
  player->new_game(1);
  EXPECT_EQ(player->decide_one({.game = &game, .slot = 1}).nodes, fresh);
}

TEST(ModelPlayer, PonderingShortensTheNextSearch) {
  const Interrupt never;
  const auto player = PlayerSpec::load("model:depth=10,path=pretrained").make(8, 1, never);
  const LiveGame before(records::parse_transcript("f5d6c3d3c4", 8));
  LiveGame after = before;
  after.play(player->decide_one(before, 0).move);
  player->new_game(0);
  const std::int64_t fresh = player->decide_one(after, 0).nodes;
  player->new_game(0);
  player->ponder(before);
  EXPECT_LT(player->decide_one(after, 0).nodes, fresh);
}

}  // namespace
}  // namespace outflank::engine
