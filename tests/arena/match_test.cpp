#include "arena/match.h"

#include <gtest/gtest.h>

#include <csignal>

#include "alphabeta/baseline/baseline.h"
#include "arena/ladder.h"
#include "arena/scoresheet.h"
#include "arena/tournament.h"
#include "common/random.h"
#include "records/transcript.h"
#include "tests/arena/support.h"
#include "tests/engine/fakes.h"

namespace outflank::arena {
namespace {

using engine::BlankModel;

TEST(Openings, BuiltInOnesAreDistinctUnderSymmetryOnEveryBoard) {
  for (int size = 4; size <= 16; size += 2) {
    Openings openings(size, 3);
    std::set<Position> ends;
    for (int i = 0; i < 10; ++i) {
      EXPECT_EQ(openings.at(i).moves.size(), size);
      ends.insert(openings.at(i).end().canonical());
    }
    EXPECT_EQ(ends.size(), size == 4 ? 8 : 10) << size;  // 4x4 has no more
  }
}

TEST(Openings, BuiltInOnesAreMoreEvenThanRandomLinesToADeeperSearch) {
  Openings openings(8, 1);
  alphabeta::Baseline judge({.depth = 6});
  Random random(1);
  double chosen = 0;
  double any = 0;
  for (int i = 0; i < 60; ++i) {
    chosen += std::abs(judge.choose(openings.at(i).end()).score);
    Position position;
    for (int ply = 0; ply < 8; ++ply) {
      position.play(position.legal_moves()[random.below(position.legal_moves().size())]);
    }
    any += std::abs(judge.choose(position).score);
  }
  EXPECT_LT(chosen, 0.7 * any);
}

TEST(Openings, AFilesTwinsAreMergedAndItsWholeGamesCut) {
  Openings twins({records::parse_transcript("f5d6", 8), records::parse_transcript("d3c5", 8),
                  records::parse_transcript("f5f6", 8)},
                 1);
  EXPECT_EQ(twins.starts().size(), 2);
  EXPECT_EQ(twins.at(2), twins.at(0));
  EXPECT_EQ(records::to_transcript(Openings({records::parse_transcript("d3c3b3d2e1d6d7e3f4", 8)}, 1).at(0)),
            "d3c3b3d2e1d6d7e3");
}

TEST(Match, EachOpeningIsPlayedToTheEndWithBothColours) {
  const MatchResult match =
      match_between(engine::PlayerSpec::parse("alphabeta:depth=2"), "random", 8, {.games = 21, .threads = 2});
  ASSERT_EQ(match.games.size(), 21);
  Openings openings(8, 0);
  for (const auto& [number, record, margin, leaders] : match.games) {
    const records::Record opening = openings.at(number / 2);
    EXPECT_TRUE(std::equal(opening.moves.begin(), opening.moves.end(), record.moves.begin()));
    EXPECT_TRUE(record.end().is_over());
    EXPECT_EQ(number % 2 == 0 ? record.white : record.black, "random");
    EXPECT_EQ(margin, record.end().margin(record.white == "random" ? kBlack : kWhite));
  }
  EXPECT_EQ(match.distinct_games, 21);
  EXPECT_GT(match.wins, 17);
  EXPECT_EQ(match.wins + match.draws + match.losses, 21);
}

TEST(Match, GamesShareBatchesAndASeedRepeatsThemOnAnyNumberOfThreads) {
  const engine::BlankModel model(6);
  const MatchResult one = match_between(model.spec, "random", 6, {.games = 24, .seed = 5, .batch = 8});
  EXPECT_GE(*model.widest_batch, 8);
  EXPECT_EQ(one.games,
            match_between(model.spec, "random", 6, {.games = 24, .seed = 5, .threads = 3, .batch = 8}).games);
  EXPECT_NE(one.games, match_between(model.spec, "random", 6, {.games = 24, .seed = 6, .batch = 8}).games);
}

TEST(Match, SprtStopsAtTheSameGameOnAnyNumberOfThreads) {
  const engine::PlayerSpec strong = engine::PlayerSpec::parse("alphabeta:depth=1");
  const MatchResult one = match_between(strong, "greedy", 6, {.games = 5000, .sprt = Sprt(0, 50)});
  EXPECT_EQ(one.sprt->verdict(), Sprt::Verdict::kH1);
  EXPECT_LT(one.games.size(), 200);
  EXPECT_EQ(one.games,
            match_between(strong, "greedy", 6, {.games = 5000, .threads = 4, .sprt = Sprt(0, 50)}).games);
}

TEST(Match, RepeatedGamesAreCounted) {
  const MatchResult match = match_between(engine::PlayerSpec::parse("perfect"), "perfect", 4, {.games = 100});
  EXPECT_EQ(match.sample.games, 100);
  EXPECT_EQ(match.mean_margin, 0);
  EXPECT_LT(match.distinct_games, 25);
}

TEST(Match, TheDeadlineEndsEvenAnEndlessSearch) {
  EXPECT_TRUE(match_between(engine::PlayerSpec::parse("perfect"), "alphabeta:depth=30", 8,
                            {.threads = 2, .seconds = 0.05})
                  .games.empty());
}

TEST(Scoresheet, KeepsGamesWhosePartnersNeverFinished) {
  Scoresheet sheet(std::nullopt);
  for (const int number : {5, 1, 2, 3})
    sheet.add({number, records::Record{.start = Position(8)}, number - 2});
  const MatchResult result = sheet.close();
  EXPECT_EQ(result.games.front().number, 1);
  EXPECT_EQ(result.sample.games, 4);
  EXPECT_DOUBLE_EQ(result.sample.score, 2.5 / 4);
}

TEST(Ladder, LevelsRiseFromZero) {
  EXPECT_EQ(ladder_levels().front().elo, 0);
  EXPECT_TRUE(std::ranges::is_sorted(ladder_levels(), {}, &LadderLevel::elo));
  EXPECT_EQ(level_elo(engine::PlayerSpec::parse("alphabeta")), ladder_levels()[5].elo);
  EXPECT_FALSE(level_elo(engine::PlayerSpec::parse("alphabeta:depth=4,seconds=1")));
}

TEST(Tournament, LadderLevelsPutEverybodyOnTheirScale) {
  const auto anchors = [](const char* first, const char* second) {
    return tournament_anchors({engine::PlayerSpec::parse(first), engine::PlayerSpec::parse(second)});
  };
  using Anchors = std::vector<std::optional<double>>;
  EXPECT_EQ(anchors("perfect", "greedy"), (Anchors{{}, ladder_levels()[1].elo}));
  EXPECT_EQ(anchors("greedy", "random"), (Anchors{ladder_levels()[1].elo, {}}));
  EXPECT_EQ(anchors("perfect", "alphabeta:depth=9"), (Anchors{0, {}}));
}

}  // namespace
}  // namespace outflank::arena
