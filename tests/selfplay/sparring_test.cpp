#include "selfplay/sparring.h"

#include <gtest/gtest.h>

#include <numeric>

#include "records/transcript.h"
#include "selfplay/targets.h"

namespace outflank::selfplay {
namespace {

const Othello<Bits64> kOthelloRules{Game()};

auto state_after(const char* moves) { return kOthelloRules.state(records::parse_transcript(moves, 8).end()); }

int action_named(const char* name) { return bit_of(parse_move(name, 8).value(), 8); }

// After these moves White may play e3, and Black's f4 then takes every disc.
constexpr const char* kBeforeBlunder = "d3c3b3d2e1d6d7";

TEST(Sparring, TheGreediestMoveTakesTheMostDiscs) {
  Random random(1);
  EXPECT_EQ(greediest_action(kOthelloRules, state_after("d3c3b3d2e1d6d7e3"), random), action_named("f4"));
}

TEST(Sparring, OnlyASideThatIsAheadLearnsToKeepClearOfAWipeOut) {
  const auto state = state_after(kBeforeBlunder);
  EXPECT_EQ(discs_left_at_worst(kOthelloRules, state, action_named("e3")), 0);
  const std::vector even(count(state.legal), 1.0F / static_cast<float>(count(state.legal)));
  const int blunder = count(state.legal & (single<Bits64>(action_named("e3")) - 1));
  std::vector<float> policy = even;
  keep_clear_of_wipe_outs(kOthelloRules, state, -0.1F, policy);
  EXPECT_EQ(policy, even);
  keep_clear_of_wipe_outs(kOthelloRules, state, 0.5F, policy);
  EXPECT_LT(policy[blunder], even[blunder] / 4);
  EXPECT_NEAR(std::accumulate(policy.begin(), policy.end(), 0.0), 1, 1e-5);
}

TEST(Sparring, BeginsInItsShareOfTheGames) {
  int spells = 0;
  for (int seed = 0; seed < 4000; ++seed) {
    SelfPlayGame<Othello<Bits64>> game(kOthelloRules, Position(8), Random(seed));
    spells += static_cast<int>(sparring_action(game, kOthelloRules, 0.2F).has_value());
    EXPECT_FALSE(sparring_action(game, kOthelloRules, 0));
  }
  EXPECT_NEAR(spells, 400, 70);  // Black's half of them
}

TEST(Sparring, ItsBlundersAreNotHeldAgainstThePosition) {
  SelfPlayGame<Othello<Bits64>> game(kOthelloRules, records::parse_transcript(kBeforeBlunder, 8).end(),
                                     Random());
  const std::vector<float> policy(64, 0.1F);
  game.play_searched_move(kOthelloRules, action_named("e3"), {kWhite, 0.3F}, policy, MoveSource::kSparring);
  game.play_searched_move(kOthelloRules, action_named("f4"), {kBlack, 1}, policy);
  alphabeta::Solver solver({.table_megabytes = 1});
  set_targets(game, kOthelloRules, {64, 1}, {.td_lambda = 1}, solver);
  EXPECT_FLOAT_EQ(game.plies[0].example.value[0], 0.3F);
  EXPECT_LT(game.plies[0].example.outcome[0], -0.99);
}

}  // namespace
}  // namespace outflank::selfplay
