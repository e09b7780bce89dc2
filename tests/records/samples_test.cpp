// Files as other programs and people write them.

#include "tests/records/support.h"
#include "tests/support/files.h"

namespace outflank::records {
namespace {

const std::filesystem::path kSamples = OUTFLANK_SOURCE_DIR "/tests/records/samples";

std::vector<Record> sample(const std::string& name) { return read_records(kSamples / name); }

std::vector<std::string> transcripts_of(const std::vector<Record>& records) {
  std::vector<std::string> transcripts(records.size());
  std::ranges::transform(records, transcripts.begin(), to_transcript);
  return transcripts;
}

TEST(Samples, GiveTheirMoves) {
  for (const auto& [name, games] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"shift-jis-eats-move.sgf", {"f5d6c3"}},
           {"sheet-last-line-white.txt", {"f5d6c3d3"}},
           {"sheet-passes-left-out.txt", {"c4c3f5f6c2b2f7c1a1a3g7h7b4d3"}},
           {"draw-as-decimals.pgn", {"f5d6"}},
           {"named-openings.txt", {"f5d6", "f5f6", "f5f4"}},
           {"pass-ps.txt", {"c4c3f5f6c2b2f7c1a1a3c5"}},
           {"eothello.csv", {"f5d6c3d3c4", "f5f6e6f4"}},
           {"quest.json", {"f5d6c3"}},
           {"quest-start-moves.json", {"f5d6c3d3c4"}},
           {"sensei-saved.txt", {"f5d6c3d3c4"}},
           {"egaroucid-saved.json", {"f5d6c3"}},
       }) {
    EXPECT_EQ(transcripts_of(sample(name)), games) << name;
    EXPECT_EQ(transcripts_of(read_as("unnamed", read_file(kSamples / name))), games) << name;
  }
}

TEST(Samples, GiveTheirNamesAndResults) {
  const Record japanese = sample("shift-jis-names.sgf").at(0);
  EXPECT_EQ(japanese.black, "十");
  EXPECT_EQ(japanese.white, "能");
  EXPECT_EQ(japanese.verdict, (Verdict::win_for(kBlack, Verdict::Reason::kResigned)));
  EXPECT_EQ(sample("draw-as-decimals.pgn").at(0).result(), 0);
  EXPECT_EQ(sample("named-openings.txt").at(1).event, "Second line");
  EXPECT_EQ(sample("eothello.csv").at(1).verdict, Verdict::win_for(kWhite));
  for (const char* const name : {"quest.json", "wth-names/WTH_2024.wtb", "wthor-as-table.csv",
                                 "sensei-saved.txt", "egaroucid-saved.json"}) {
    EXPECT_EQ(sample(name).at(0).black, "Ann");
    EXPECT_EQ(sample(name).at(0).white, "Bob");
  }
  EXPECT_EQ(sample("wth-names/WTH_2024.wtb").at(0).event, "Club");
  EXPECT_EQ(sample("result-one-nil.sgf").at(0).verdict, Verdict::win_for(kBlack));
  EXPECT_EQ(sample("quest-white-resigns.json").at(0).verdict,
            Verdict::win_for(kBlack, Verdict::Reason::kResigned));
  EXPECT_EQ(sample("typeset-minus.csv").at(0).verdict, Verdict::win_for(kWhite));
  EXPECT_EQ(sample("wthor-as-table.csv").at(0).score(), 16);
  EXPECT_EQ(sample("sensei-saved.txt").at(0).score(), 16);
  EXPECT_EQ(sample("egaroucid-saved.json").at(0).result(), std::nullopt);
  EXPECT_EQ(sample("logistello.gam").at(0).end().margin(kBlack), 24);
  EXPECT_EQ(sample("logistello.gam").at(0).end().empties(), 0);
  EXPECT_EQ(read_as("a.gam", "+f5-d6: -08 10\n+f5: +00 0\n").at(0).score(), -8);
}

TEST(Samples, SenseisNotesEndAtTheNextGame) {
  const auto records =
      read_as("a.txt", "f5d6\r\nBlack: Ann\r\nNotes: one\r\nand two\r\n\r\nf5f6\r\nWhite: Bob\r\n");
  EXPECT_THAT(transcripts_of(records), ElementsAre("f5d6", "f5f6"));
  EXPECT_EQ(records.at(1).white, "Bob");
  EXPECT_THAT(refusal("a.txt", "f5d6\nTiger: f5d6c3\n"), HasSubstr("expected a move"));
}

TEST(Samples, PositionsMayHaveAScoreOfTheirOwn) {
  const std::vector<Record> records = sample("board-and-score.txt");
  ASSERT_EQ(records.size(), 2);
  EXPECT_EQ(records[0].start, game_of("f5d6").end());
  EXPECT_EQ(records[0].start_score, 0);
  EXPECT_EQ(records[1].start.to_move(), kBlack);
  EXPECT_EQ(records[1].start_score, 6);
  for (const std::string rest : {" -10", "\t\u221210 ", " X -10\n", " X; -10;"})
    EXPECT_EQ(read_as("a.txt", "-----OX--XO-----" + rest).at(0).start_score, -10) << rest;
  EXPECT_THAT(refusal("a.txt", "-----OX--XO----- 18"), HasSubstr("from -16 to 16"));
}

TEST(Diagram, IsReadHoweverItIsDrawn) {
  const Position position = parse_transcript("b1", 4).end();
  for (const std::string& text : std::vector<std::string>{
           "-X--\n-XX-\n-XO-\n----\nO\n", position.diagram() + "\nWhite to move\n",
           ". * . .\r\n. * * .\r\n. * O .\r\n. . . .\r\nWhite's turn\r\n",
           "  A B C D\n1 . * . - 1\n2 - * * - 2  O to move\n3 . * O - 3  *: 4\n4 - - - - 4\n  A B C D\n",
           "+-+-+-+-+\n|-|B|-|-|\n+-+-+-+-+\n|-|B|B|-|\n|-|B|W|-|\n|-|-|-|-|\n+-+-+-+-+\nW\n"}) {
    EXPECT_THAT(read_as("a.txt", text + text), ElementsAre(Record{position}, Record{position})) << text;
  }
  const Position usual = game_of("f5d6").end();
  EXPECT_THAT(read_as("pasted", usual.diagram() + "X"), ElementsAre(Record{usual}));
  EXPECT_THAT(refusal("a.txt", position.diagram()), HasSubstr("whose turn"));
  EXPECT_THAT(refusal("a.txt", "-X--\n-XX-\n-XO\n----\nO\n"), HasSubstr("row 3"));
}

TEST(Samples, GiveTheirBoards) {
  const Position position = game_of("f5d6").end();
  for (const char* const name : {"board-no-space.obf", "board-zebra.txt", "board-then-moves.txt"})
    EXPECT_EQ(sample(name).at(0).start, position) << name;
  EXPECT_EQ(sample("board-then-moves.txt").at(0).end(), game_of("f5d6c3d3c4").end());
  EXPECT_EQ(sample("board-semicolon-moves.txt").at(0).end(), game_of("f5d6c3d3c4").end());
  EXPECT_EQ(sample("board-ggs.txt").at(0).start, Position(8));
  for (const std::string letters : {"*O.", "BW-", "bw_", "X0-"}) {
    std::string cells = position.cells();
    for (char& cell : cells) cell = letters[std::string_view("XO-").find(cell)];
    EXPECT_EQ(read_as("a.txt", cells + ' ' + letters[0]).at(0).start, position) << letters;
  }
  EXPECT_THAT(refusal("a.obf", "0000021001200000 X;"), HasSubstr("square a1 is not"));
  EXPECT_THAT(refusal("a.obf", position.cells() + "\n" + position.cells()), HasSubstr("the side to move"));
  EXPECT_THAT(read_as("a.obf", "-----OX--XO----- X; B1:-10; --:-127;\n").at(0).scores,
              ElementsAre(ScoredMove{1, -10}));
}

TEST(Samples, EdaxsHardPositionsAreAllRead) {
  SKIP_WITHOUT_TEST_DATA();
  EXPECT_EQ(read_records(testing::test_data() / "positions/hard-20.obf").size(), 276);
}

TEST(Sgf, KeepsEachGamesCharsetToItself) {
  const auto records =
      read_as("a.sgf", "(;GM[2]PB[\x83\x5d]CA[Shift_JIS])(;GM[2]CA[Big5]PB[\xa5\x5c])(;GM[2]PB[é])");
  ASSERT_EQ(records.size(), 3);
  EXPECT_EQ(records[0].black, "ゾ");
  EXPECT_EQ(records[1].black, "功");
  EXPECT_EQ(records[2].black, "é");
  EXPECT_EQ(read_as("a.sgf", "(;CA[Shift_JIS]PB[十]PW[能])").at(0).white, "能");
  EXPECT_EQ(read_as("a.sgf", "(;CA[Shift_JIS]PB[\x83\x5d\\]])").at(0).black, "ゾ]");
  EXPECT_THAT(refusal("a.sgf", "(;CA[Martian]PB[\xe9])"), HasSubstr("charset martian is unknown"));
  EXPECT_THAT(refusal("a.pgn", "[Black \"A\x81\"] f5 *"), HasSubstr("cannot read the name 'A\\x81'"));
}

TEST(Transcript, TakesNoMistypedMoveForAName) {
  EXPECT_EQ(read_as("a.txt", "f5f4 Parallel opening").at(0).event, "Parallel opening");
  EXPECT_EQ(read_as("a.txt", "f5d6\tTiger after c3").at(0).event, "Tiger after c3");
  for (const char* const text : {"f5d6 cc d3", "f5d6  cc3 d3", "f5d6 c"})
    EXPECT_THAT(refusal("a.txt", text), HasSubstr("ply 3")) << text;
  EXPECT_THAT(refusal("a.txt", "3\nf5d6\nf5f6\n"), HasSubstr("the number of games, 2"));
}

TEST(Csv, ReadsWhatSpreadsheetsSave) {
  const auto records = read_as(
      "a.csv", "\ufeffClub night\r\n\r\nBlack;Moves;White\r\n\"A \"\"B\"\"; C\";f5 d6;\"D\nE\"\r\n;;\r\n");
  ASSERT_EQ(records.size(), 1);
  EXPECT_EQ(records[0].black, "A \"B\"; C");
  EXPECT_EQ(records[0].white, "D E");
  EXPECT_EQ(to_transcript(records[0]), "f5d6");
  EXPECT_THAT(read_as("a.csv", "f5,d6\n"), ElementsAre(game_of("f5d6")));
  EXPECT_THAT(refusal("a.csv", "id,moves\n1,f5,d6\n"), HasSubstr("3 fields"));
  EXPECT_THAT(refusal("a.csv", "id,moves\n1,\"f5\n"), HasSubstr("cut off"));
}

TEST(Reader, PassesOverMarkdownsFences) {
  for (const std::string text : {"f5", "id,moves\n1,f5", "[Black \"?\"]\n1. f5 *", "(;GM[2];B[f5])"})
    EXPECT_THAT(read_as("pasted", "```text\n" + text + "\n```\n"), ElementsAre(game_of("f5"))) << text;
}

TEST(Reader, ListsTheFormatsForAFileOfNoKnownKind) {
  for (const char* const text : {"<html>", "name,score\nAnn,3\n", "Dear Bob"})
    EXPECT_THAT(refusal("a", text), HasSubstr("Outflank reads transcripts, OBF")) << text;
  EXPECT_THAT(refusal("a.json", R"({"a": 1})"), HasSubstr("not a game from Othello Quest"));
  EXPECT_THAT(refusal("a.json", R"({"position": {"moves": [)"), HasSubstr("cut off"));
}

TEST(Reader, SkipsABadGameInEveryFormat) {
  const auto quest = [](const std::string& move) {
    return R"({"position":{"moves":[{"m":")" + move + "\"}]}}";
  };
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"a.txt", "f5\nf5a1c3\nd3\n"},
           {"a.txt", "1. f5\n1. f5 a1\n2. c4 c3\n3. d3\n1. d3\n"},
           {"a.pgn", "[Black \"A\"]\n1. f5 *\n[Black \"B\"]\n1. a1 d6\n2. c3 *\n[Black \"C\"]\n1. d3 *\n"},
           {"a.sgf", "(;GM[2];B[f5])(;GM[2];B[a1](;W[d6])(;W[f6]))(;GM[2];B[d3])"},
           {"a.ggf", "(;GM[Othello]B[f5];)\n(;GM[Othello]B[a1]W[d6];)\n(;GM[Othello]B[d3];)\n"},
           {"a.txt", "f5\nf5 99-0\nd3\n"},
           {"a.pgn", "[Black \"A\"]\n1. f5 *\n[Result \"B\"]\n1. c4 2-\n[Black \"C\"]\n1. d3 *\n"},
           {"a.gam", "+f5:\n+f5+d6: +2 10\n+d3:\n"},
           {"a.csv", "id,moves\n1,f5\n2,a1\n3,d3\n"},
           {"a.json", "[" + quest("f5") + "," + quest("a1") + "," + quest("d3") + "]"},
           {"a.json", quest("f5") + "\n" + quest("a1") + "\n" + quest("d3")},
       }) {
    RecordReader reader(Input::Bytes{text}, name);
    std::vector<std::string> errors;
    reader.skip_bad_games([&](const InputError& error) { errors.emplace_back(error.what()); });
    std::vector<Record> records;
    while (const auto record = reader.next()) records.push_back(*record);
    EXPECT_THAT(transcripts_of(records), ElementsAre("f5", "d3")) << text;
    EXPECT_THAT(errors, ElementsAre(HasSubstr("game 2"))) << text;
  }
}

}  // namespace
}  // namespace outflank::records
