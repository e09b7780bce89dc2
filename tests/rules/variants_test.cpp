#include <gmock/gmock.h>

#include <set>

#include "common/random.h"
#include "common/settings.h"
#include "records/reader.h"
#include "records/transcript.h"
#include "records/writer.h"
#include "tests/support/errors.h"

namespace outflank::inline rules {
namespace {

using ::testing::HasSubstr;

Game game_from(const std::vector<std::pair<std::string, std::string>>& values) {
  Game game;
  Settings settings;
  settings.section("game", game);
  for (const auto& [key, value] : values) settings.set("game." + key, value);
  game.resolve();
  return game;
}

TEST(Game, RoyalHasItsOwnDefaultsWhateverTheOrderOfTheKeys) {
  EXPECT_EQ(game_from({}).name(), "8x8 othello");
  EXPECT_EQ(game_from({{"variant", "royal"}}).name(), "9x9 royal for 6 players");
  EXPECT_EQ(game_from({{"players", "2"}, {"size", "7"}, {"variant", "royal"}}).name(),
            "7x7 royal for 2 players");
  EXPECT_EQ(game_from({{"variant", "royal"}, {"players", "2"}, {"opening", "[D4, f4,f6 d6]"}}).name(),
            "9x9 royal for 2 players opening at d4 f4 f6 d6");
  EXPECT_FALSE(Game::reversi(8, true) == Game::reversi(8, false));
}

TEST(Game, ImpossibleSettingsNameTheirKey) {
  const auto error = [](const std::vector<std::pair<std::string, std::string>>& values) {
    return testing::input_error([&] { game_from(values); });
  };
  EXPECT_THAT(error({{"size", "7"}}), HasSubstr("game.size must be an even number"));
  EXPECT_THAT(error({{"size", "8"}, {"variant", "royal"}}), HasSubstr("game.size must be an odd number"));
  EXPECT_THAT(error({{"variant", "royal"}, {"players", "7"}}), HasSubstr("game.players must be"));
  EXPECT_THAT(error({{"variant", "reversi"}, {"players", "3"}}), HasSubstr("game.players must be 2"));
  EXPECT_THAT(error({{"limited_supply", "false"}}), HasSubstr("game.limited_supply is a setting of reversi"));
  EXPECT_THAT(error({{"opening", "a1"}}), HasSubstr("game.opening is a setting of royal"));
  for (const auto& [opening, cause] : {std::pair{"d4 f4 d4 d6", "repeats d4"},
                                       {"d4 f4 e5 d6", "the centre"},
                                       {"d4 f4 d6", "must have 4 squares"},
                                       {"d4 f4 d6 j1", "'j1'"}}) {
    EXPECT_THAT(error({{"variant", "royal"}, {"players", "2"}, {"opening", opening}}), HasSubstr(cause));
  }
}

TEST(Reversi, TheOpeningGivesFourParallelPositionsAndTwoDiagonal) {
  std::set<Position> reached = {Position(Game::reversi())};
  for (int ply = 0; ply < 4; ++ply) {
    for (const Position& position : std::exchange(reached, {})) {
      for (const Move move : position.legal_moves()) reached.insert(position.after(move));
    }
  }
  EXPECT_EQ(reached.size(), 6);
  const auto diagonal = [](const Position& position) { return position.owner(27) == position.owner(36); };
  EXPECT_EQ(std::ranges::count_if(reached, diagonal), 2);
  for (const Position& position : reached) EXPECT_EQ(position.supply(kWhite), 30);
}

TEST(Reversi, APlayerOutOfDiscsPassesWhereTheUnlimitedGameHasAMove) {
  Random random(1);
  int seen = 0;
  for (int game = 0; game < 200; ++game) {
    Position unlimited(Game::reversi(4, false));
    for (Position position(Game::reversi(4)); !position.is_over();) {
      if (position.supply(position.to_move()) == 0 && unlimited.can_place()) {
        ++seen;
        EXPECT_TRUE(position.must_pass());
        EXPECT_THAT(testing::input_error([&] { position.play(unlimited.legal_moves()[0]); }),
                    HasSubstr("no discs left"));
        break;
      }
      const std::vector<Move> moves = position.legal_moves();
      const Move move = moves.empty() ? kPass : moves[random.below(moves.size())];
      position.play(move);
      unlimited.play(move);
    }
  }
  EXPECT_GT(seen, 0);
}

TEST(Royal, TheMoverChoosesAmongLinesOfMixedColours) {
  const Position position = Position(Game::royal(3, 5))
                                .with_cells(
                                    "-ORX-"
                                    "OR---"
                                    "X-X--"
                                    "-----"
                                    "-----",
                                    kBlack);
  const auto after = [&](const char* move) {
    return position.after(parse_move(move, 5).value()).cells().substr(0, 10);
  };
  EXPECT_EQ(after("a1"), "XXXX-XX---");
  EXPECT_EQ(after("a1:e"), "XXXX-OR---");
  EXPECT_EQ(after("A1:S+SE"), "XORX-XX---");
  EXPECT_EQ(position.plain(parse_move("a1:e+se+s", 5).value()), 0);
  EXPECT_EQ(testing::input_error([&] { after("a1:n"); }),
            "a1:n is not legal for Black: the lines there are e+se+s");
  for (const char* const wrong : {"a1:", "a1:x", "a1:e+", "a1:e+e", "pass:e"})
    EXPECT_FALSE(parse_move(wrong, 5));
  EXPECT_THAT(testing::input_error([] { records::parse_transcript("f5:w", 8); }), HasSubstr("only in royal"));
}

TEST(Royal, TiesShareTheWin) {
  const Position end = Position(Game::royal(4, 5))
                           .with_cells(
                               "XX---"
                               "-----"
                               "OO-G-"
                               "-----"
                               "RR---",
                               kBlack);
  ASSERT_TRUE(end.is_over());
  EXPECT_EQ(end.share(2), 1.0 / 3);
  EXPECT_EQ(end.share(3), 0);
  EXPECT_EQ(end.margin(3), -1);
}

TEST(Royal, TheDefaultOpeningsGiveEverySeatItsFirstMove) {
  Random random(1);
  for (int players = 2; players <= kMaxPlayers; ++players) {
    for (int size = 5; size < kMaxSize; size += 2) {
      int wiped_out = 0;
      for (int game = 0; game < 200; ++game) {
        Position position(Game::royal(players, size));
        for (Seat seat = 0; seat < players && !position.is_over(); ++seat) {
          wiped_out += position.discs(seat) == 0 ? 1 : 0;
          const std::vector<Move> squares = position.legal_squares();
          ASSERT_TRUE(size != 9 || !squares.empty()) << position.diagram();
          position.play(squares.empty() ? kPass : squares[random.below(squares.size())]);
        }
      }
      EXPECT_EQ(wiped_out, 0) << players << " players on " << size;
    }
  }
}

TEST(Royal, TheDefaultOpeningsLeadToWholeGames) {
  Random random(1);
  for (int players = 2; players <= kMaxPlayers; ++players) {
    for (const int size : {5, 7, 9}) {
      int stalled = 0;
      for (int game = 0; game < 30; ++game) {
        Position position(Game::royal(players, size));
        while (!position.is_over()) {
          const std::vector<Move> squares = position.legal_squares();
          position.play(squares.empty() ? kPass : squares[random.below(squares.size())]);
        }
        stalled += position.empties() > size ? 1 : 0;
      }
      EXPECT_LE(stalled, 2) << players << " players on " << size;
    }
  }
}

TEST(Variants, OthellosFormatsRefuseTheOtherGames) {
  for (const Game& game : {Game::reversi(), Game::royal(3)}) {
    for (const records::RecordFormat format : {records::RecordFormat::kGgf, records::RecordFormat::kSgf}) {
      EXPECT_THAT(testing::input_error([&] { records::record_text({.start = Position(game)}, format); }),
                  HasSubstr("cannot hold " + game.name()));
    }
    EXPECT_THAT(testing::input_error([&] {
                  records::RecordReader(records::Input::Bytes{"-----OX--XO----- X;"}, "a.obf", game).next();
                }),
                HasSubstr("OBF cannot hold " + game.name()));
  }
}

}  // namespace
}  // namespace outflank::inline rules
