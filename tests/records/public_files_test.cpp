// Files that other programs wrote.

#include "tests/records/support.h"
#include "tests/support/files.h"

namespace outflank::records {
namespace {

std::vector<Record> public_file(const char* name) { return read_records(testing::test_data() / name); }

TEST(PublicFiles, AllReadWholeByNameAndByContent) {
  SKIP_WITHOUT_TEST_DATA();
  for (const auto& [name, count] :
       std::initializer_list<std::pair<const char*, int>>{{"ffo/fforum-1-19.obf", 19},
                                                          {"ffo/fforum-40-59.obf", 20},
                                                          {"ffo/fforum-60-79.obf", 20},
                                                          {"ffo/zebra-ffotest.scr", 21},
                                                          {"positions/wthor-24empties.obf", 312},
                                                          {"xot/xot-large.txt", 10784},
                                                          {"ggf/ggs-2009-synchro-rand.ggf", 2},
                                                          {"ggf/nboard-test2.ggf", 3},
                                                          {"pgn/playok_xot.pgn", 1},
                                                          {"sgf/quarry-written.sgf", 1},
                                                          {"wthor/nboard-test.WTB", 1},
                                                          {"wthor/wth_1981.wtb", 153}}) {
    const std::vector<Record> records = public_file(name);
    EXPECT_EQ(records.size(), count) << name;
    EXPECT_TRUE(read_as("unnamed", read_file(testing::test_data() / name)) == records) << name;
  }
}

TEST(PublicFiles, WthorGivesItsKnownTranscripts) {
  SKIP_WITHOUT_TEST_DATA();
  std::string text;
  for (const Record& record : public_file("wthor/wth_1980.wtb")) text += to_transcript(record) + "\n";
  EXPECT_EQ(text, read_file(testing::test_data() / "transcripts/wth_1980.txt"));
}

TEST(PublicFiles, EdaxSavesOneGameInFourFormats) {
  SKIP_WITHOUT_TEST_DATA();
  const Record original = public_file("wthor/wth_1980.wtb").at(1);
  EXPECT_EQ(original.result(), 24);
  for (const char* const name : {"transcripts/edax46-written.txt", "ggf/edax46-written.ggf",
                                 "sgf/edax46-written.sgf", "pgn/edax46-written.pgn"}) {
    const std::vector<Record> records = public_file(name);
    ASSERT_EQ(records.size(), 1) << name;
    EXPECT_EQ(records[0].moves, original.moves) << name;
  }
}

TEST(PublicFiles, BoardsEndAsTheFilesSay) {
  SKIP_WITHOUT_TEST_DATA();
  const auto margin = [](const char* name, int game) {
    return public_file(name).at(game).end().margin(kBlack);
  };
  EXPECT_EQ(margin("sgf/quarry-written.sgf", 0), 30);
  EXPECT_EQ(margin("pgn/playok_normal.pgn", 0), 47 - 17);
  EXPECT_EQ(margin("pgn/playok_xot.pgn", 0), 33 - 31);
  EXPECT_EQ(margin("ggf/ggs-2009-synchro-rand.ggf", 0), -10);
  EXPECT_EQ(margin("ggf/nboard-test2.ggf", 0), -2);
  EXPECT_EQ(margin("ggf/nboard-test2.ggf", 1), -26);
}

TEST(PublicFiles, FfoScoresEveryLegalMoveOfZebrasPositions) {
  SKIP_WITHOUT_TEST_DATA();
  const std::vector<Record> scored = public_file("ffo/fforum-40-59.obf");
  EXPECT_EQ(scored.at(0).scores.at(0), (ScoredMove{*parse_move("a2", 8), 38}));
  EXPECT_EQ(scored.at(0).start, public_file("ffo/zebra-ffotest.scr").at(1).start);
  for (const Record& record : scored) EXPECT_EQ(record.scores.size(), record.start.legal_moves().size());
}

}  // namespace
}  // namespace outflank::records
