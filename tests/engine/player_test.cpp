#include <gmock/gmock.h>

#include "common/text.h"
#include "records/transcript.h"
#include "tests/engine/fakes.h"
#include "tests/support/errors.h"

namespace outflank::engine {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(PlayerSpec, NamesResolveEveryOptionAndReadBack) {
  EXPECT_EQ(PlayerSpec::parse("alphabeta").name(), "alphabeta:depth=4");
  EXPECT_EQ(PlayerSpec::parse("alphabeta:seconds=0.5").name(), "alphabeta:seconds=0.5");
  EXPECT_EQ(PlayerSpec::parse("nboard:dir=/,cmd=sh -c a,b=c").name(),
            "nboard:depth=4,timeout=60,dir=/,cmd=sh -c a,b=c");
  const std::string model = PlayerSpec::parse(".").name();
  EXPECT_THAT(model, ::testing::MatchesRegex("model:simulations=200,.*,solve_empties=0,path=\\."));
  EXPECT_EQ(PlayerSpec::parse(model).name(), model);
}

TEST(PlayerSpec, MistakesAreNamed) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"alphabeta:dept=3", "did you mean 'depth'"},
      {"alphabeta:depth=0", "from 1 to 60"},
      {"alphabeta:4", "not KEY=VALUE"},
      {"random:depth=1", "no options"},
      {"randon", "neither a model"},
      {"model:simulations=5", "path=MODEL"},
      {"model:path=.,simulations=5", "must come last"},
      {"model:simulations=0,solve_empties=4,path=.", "network alone"},
      {"gtp:timeout=3", "cmd=COMMAND"},
      {"gtp:cmd=no-such-engine-anywhere", "no program"},
      {"gtp:cmd=sh 'open", "quote"},
      {"nboard:dir=no-such-folder,cmd=sh", "no directory"}};
  for (const auto& mistake : cases) {
    EXPECT_THAT(testing::input_error([&] { PlayerSpec::parse(mistake.first); }), HasSubstr(mistake.second));
  }
}

TEST(PlayerSpec, CommandsSplitIntoWordsWithNothingExpanded) {
  EXPECT_THAT(command_words(R"( a  "b c"d e\ f '' $HOME;*)"), ElementsAre("a", "b cd", "e f", "", "$HOME;*"));
}

TEST(Players, GreedyFlipsTheMostAndRandomTriesEverything) {
  const Interrupt never;
  const LiveGame live(records::parse_transcript("f5d6c3d3c4f4f6f3e6e7", 8));
  const auto discs = [&](Move move) { return live.position().after(move).discs(kBlack); };
  const int most = discs(std::ranges::max(live.position().legal_moves(), {}, discs));
  std::set<Move> tried;
  for (int seed = 0; seed < 200; ++seed) {
    EXPECT_EQ(discs(PlayerSpec::parse("greedy").make(8, 1, never)->decide_one(live, seed).move), most);
    tried.insert(PlayerSpec::parse("random").make(8, 1, never)->decide_one(live, seed).move);
  }
  EXPECT_EQ(tried.size(), live.position().legal_moves().size());
}

TEST(Players, AForcedPassIsValuedForThePasser) {
  const Interrupt never;
  const auto player = PlayerSpec::parse("alphabeta:depth=2").make(8, 1, never);
  LiveGame live(records::parse_transcript("d3c3b3b2f5a3a1c1", 8));
  const Decision pass = player->decide_one(live, 0);
  live.play(kPass);
  EXPECT_EQ(pass.move, kPass);
  EXPECT_NE(pass.value, 0);
  EXPECT_EQ(pass.value, -player->decide_one(live, 0).value);
}

TEST(Players, AModelHandsItsLastEmptiesToTheSolver) {
  const Interrupt never;
  const auto player = PlayerSpec::of(BlankModel(4).model, "simulations=8,solve_empties=11").make(4, 1, never);
  EXPECT_FALSE(player->decide_one(LiveGame(Position(4)), 0).exact);
  EXPECT_EQ(player->decide_one(LiveGame(records::parse_transcript("b1", 4)), 0).discs, 10);
}

}  // namespace
}  // namespace outflank::engine
