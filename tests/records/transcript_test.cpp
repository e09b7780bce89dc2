#include "tests/records/support.h"

namespace outflank::records {
namespace {

TEST(Transcript, PutsInForcedPassesAndWritesNone) {
  const Record record = game_of("D3C3B3B2F5A3A1C1E3");
  EXPECT_THAT(record.moves, ElementsAre(19, 18, 17, 9, 37, 16, 0, 2, kPass, 20));
  EXPECT_EQ(to_transcript(record), "d3c3b3b2f5a3a1c1e3");
}

TEST(Transcript, ReadsAGameHoweverItIsTyped) {
  for (const char* const text : {
           "D3c3B3b2F5a3A1c1PAe3",
           "d3 c3\tb3 b2 f5a3 a1c1 pass e3 ",
           "d3, c3, b3, b2, f5, a3, a1, c1, --, e3",
           "d3-c3-b3-b2-f5-a3-a1-c1-e3",
           "d3;c3;b3;b2; f5; a3; a1; c1; e3; a comment",
           "1. d3 c3 2.b3 b2 3) f5 a3 4 a1 c1 5... e3 *",
           "1. d3 c3\r\n2. b3 b2\r\n3. f5 a3\r\n\r\n4. a1 c1\r\n5. -- e3\r\n",
           "1. d3 c3 2. b3\nb2 3. f5 a3 4. a1 c1 5. pa e3",
           "# one\n\n% two\n; three\n// four\nd3c3b3b2! {why} f5a3a1c1e3 +12 # five\n",
           "\"d3c3\u00a0b3b2f5a3a1c1e3\"",
       }) {
    EXPECT_THAT(read_as("a.txt", text), ElementsAre(game_of("d3c3b3b2f5a3a1c1e3"))) << text;
  }
}

TEST(Transcript, TellsAListOfGamesFromAScoreSheet) {
  EXPECT_THAT(read_as("a.txt", "1. f5f6e6\n2. e6f4\n"), ElementsAre(game_of("f5f6e6"), game_of("e6f4")));
  EXPECT_THAT(read_as("a.txt", "1. f5 f6\n2. e6 f4\n1. d3\n"),
              ElementsAre(game_of("f5f6e6f4"), game_of("d3")));
}

TEST(Transcript, KeepsNoPassAfterTheLastDisc) {
  EXPECT_EQ(game_of(std::string(kBeforePass) + "pa"), game_of(kBeforePass));
  EXPECT_EQ(game_of(std::string(kWipeout) + " -- --"), game_of(kWipeout));
}

TEST(Transcript, NamesTheFileGamePlyAndLineOfAMistake) {
  EXPECT_EQ(refusal("a.txt", "f5\r\n\r\nf5d6a1\r\n"),
            "a.txt: game 2, ply 3 (line 3): a1 is not legal for Black");
  EXPECT_THAT(refusal("a.txt", "f5pa"), HasSubstr("ply 2 (line 1): pass is not legal for White"));
  EXPECT_THAT(refusal("a.txt", "f5d6c"), HasSubstr("ply 3 (line 1): the text is cut off"));
  EXPECT_THAT(refusal("a.txt", "1. f5 d6 2."), HasSubstr("ply 3 (line 1): the file is cut off"));
  EXPECT_THAT(refusal("a.txt", "f5 i9"), HasSubstr("'i9' is not a square of the 8x8 board"));
  EXPECT_THAT(refusal("a.txt", "My games\nf5"), HasSubstr("expected a move, not 'My games'"));
  EXPECT_THAT(refusal("a.txt", "1980\nf5"), HasSubstr("expected a move"));
  EXPECT_THAT(refusal("a.txt", "f5 1-0 d6"), HasSubstr("'d6' comes after the result"));
  EXPECT_THAT(refusal("a.txt", std::string(kWipeout) + "a1"), HasSubstr("a1 comes after the end"));
  EXPECT_EQ(testing::input_error([] { game_of("f5f5"); }), "ply 2: f5 is not legal for White");
}

TEST(Transcript, SuggestsTheSizeThatFits) {
  EXPECT_THAT(refusal("a.txt", "c2b4"), ::testing::EndsWith("would open a game on 6x6"));
  EXPECT_THAT(read_as("a.txt", "c2b4", 6).at(0).moves, ElementsAre(8, 19));
}

}  // namespace
}  // namespace outflank::records
