#include "records/syntax/fen.h"
#include "records/writer.h"
#include "tests/records/support.h"

namespace outflank::records {
namespace {

using enum Verdict::Reason;

TEST(Obf, ReadsBoardsOfAnySizeWithTheirScores) {
  const auto records =
      read_as("a.obf", "% one\n-----OX--XO----- X; B1:-10; a2 : +0\n\n---- -ox- -xo- ---- o % +4");
  ASSERT_EQ(records.size(), 2);
  EXPECT_EQ(records[0].start, Position(4));
  EXPECT_THAT(records[0].scores, ElementsAre(ScoredMove{1, -10}, ScoredMove{4, 0}));
  EXPECT_EQ(records[1].start, Position::from_cells(Position(4).cells(), kWhite));
  EXPECT_THAT(records[1].scores, IsEmpty());
}

TEST(Obf, RefusesWhatIsNotAScoredPosition) {
  const std::string board = "-----OX--XO-----";
  EXPECT_EQ(refusal("a.obf", board + " X;\n-" + board + " X;"),
            "a.obf: position 2 (line 2): 17 squares do not make a board");
  EXPECT_THAT(refusal("a.obf", board + "X"), HasSubstr("cut off"));  // the start of a larger board
  EXPECT_THAT(refusal("a.obf", board + " X; B1:-1"), HasSubstr("cut off"));
  EXPECT_THAT(refusal("a.obf", board + " Z;"), HasSubstr("the side to move is 'z'"));
  EXPECT_THAT(refusal("a.obf", board + " X; A1:+2;"), HasSubstr("'A1' has a score, but is not legal"));
  EXPECT_THAT(refusal("a.obf", board + " X; B1:+18;"), HasSubstr("from -16 to 16"));
}

TEST(Ggf, WritesOneLineWithItsPasses) {
  Record record = game_of(kBeforePass);
  record.moves.push_back(kPass);
  record.black = "a]b\nc";
  EXPECT_EQ(to_ggf(record),
            "(;GM[Othello]PB[a\\]b c]RE[?]TY[8]BO[8 -------- -------- -------- ---O*--- ---*O--- -------- "
            "-------- -------- *]B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]B[PA];)");
  EXPECT_EQ(parse_ggf(to_ggf(record)).end().to_move(), kWhite);
  EXPECT_EQ(read_as("a.ggf", to_ggf(record)).at(0).moves, game_of(kBeforePass).moves);
}

TEST(Ggf, PlaysNoBidsAndAddsTheKomiBack) {
  const Record record =
      parse_ggf("(;GM[othello]KB[a2/1]KW[a2]KM[-1.5]RE[+5.5:t]BO[4 -----O*--*O----- *]B[b1/2/3];)");
  EXPECT_THAT(record.moves, ElementsAre(1));
  EXPECT_EQ(record.verdict, (Verdict{4, kTimedOut}));
  EXPECT_EQ(parse_ggf("(;RE[-127]B[f5];)").verdict, std::nullopt);
}

TEST(Ggf, RefusesOtherGamesAndBrokenOnes) {
  EXPECT_THAT(refusal("a.ggf", "(;GM[Amazons];)"), HasSubstr("not Othello"));
  EXPECT_THAT(refusal("a.ggf", "(;TY[8a];)"), HasSubstr("anti-Othello"));
  EXPECT_THAT(refusal("a.ggf", "(;BO[8 -----O*--*O----- *];)"), HasSubstr("BO does not hold"));
  EXPECT_THAT(refusal("a.ggf", "(;B[f5]B[d6];)"),
              HasSubstr("ply 2 (line 1): Black plays d6, but it is White's"));
  EXPECT_THAT(refusal("a.ggf", "(;GM[Othello]B[f5]\n(;GM[Othello];)"),
              HasSubstr("ply 2 (line 2): the game is cut"));
  EXPECT_THAT(refusal("a.ggf", "2 (;B[f5];)"), HasSubstr("cut off"));
  EXPECT_THAT(refusal("a.ggf", "(;B[f5];) B[d6]"), HasSubstr("game 2"));
}

TEST(Sgf, ReadsBothStylesOfSquareAndEveryPass) {
  for (const std::string pass : {"", ";B[]", ";B[PA]", ";B[tt]", ";B[pass]"}) {
    EXPECT_THAT(
        read_as("a.sgf", "(;GM[2];B[dc];W[cc];B[bc];W[bb];B[F5];W[a3];B[a1];W[c1]" + pass + ";W[ec])"),
        ElementsAre(game_of("d3c3b3b2f5a3a1c1e3")));
  }
}

TEST(Sgf, FollowsTheFirstBranch) {
  EXPECT_THAT(read_as("a.sgf", "(;GM[2];B[f5]C[a \\] (b](;W[d6](;B[c3])(;B[c5]))(;W[f6]C[)]))(;B[d3])"),
              ElementsAre(game_of("f5d6c3"), game_of("d3")));
}

TEST(Sgf, SetsUpTheBoard) {
  const Record record = read_as("a.sgf", "(;AB[bb:cc]AddWhite[a2]AE[c3]SZ[4];W[d2])").at(0);
  EXPECT_EQ(record.start, Position::from_cells("----OXX--X------", kWhite));
  EXPECT_THAT(read_as("a.sgf", "(;SZ[16]AB[na]AW[oa];B[pa])").at(0).moves, ElementsAre(15));
  EXPECT_THAT(refusal("a.sgf", "(;B[f5];AB[a1])"), HasSubstr("set up again"));
  EXPECT_THAT(refusal("a.sgf", "(;GM[2]SZ[19])"), HasSubstr("not 19"));
  EXPECT_THAT(refusal("a.sgf", "(;GM[1])"), HasSubstr("Othello is 2"));
}

TEST(Sgf, DecodesNames) {
  EXPECT_EQ(read_as("a.sgf", "(;PB[Jos\xe9])").at(0).black, "José");
  EXPECT_EQ(read_as("a.sgf", "(;PB[\x91\xba\x8f\xe3]CA[Shift_JIS])").at(0).black, "村上");
  EXPECT_EQ(read_as("a.sgf", "(;CA[ISO-8859-1]PB[José])").at(0).black, "José");
}

TEST(Pgn, PassesOverCommentsAndEndsAGameAtTheNextTags) {
  const auto records =
      read_as("a.pgn",
              "[Black \"A \"B\" C\"] [Date \"1980\"]\n[Date \"0.0.0\"]\n[White \"?\"]\n"
              "1. F5 {a [b]\nc} d6 (1... f6 {)}) $1 ; e6\n2. c3?!\n[Event \"x\"]\n1. d3 *\n");
  ASSERT_EQ(records.size(), 2);
  EXPECT_EQ(records[0].moves, game_of("f5d6c3").moves);
  EXPECT_EQ(records[0].black, "A \"B\" C");
  EXPECT_EQ(records[0].white, "");
  EXPECT_EQ(records[0].date, "1980");
  EXPECT_EQ(records[1].event, "x");
  EXPECT_THAT(refusal("a.pgn", "[Event \"a\"]\n\n[Event \"b\"]\n1. f5 *"), HasSubstr("cut off"));
}

TEST(Pgn, WritesTheSevenUsualTags) {
  Record record = game_of(kWipeout);
  record.white = "\"W\"";
  EXPECT_EQ(record_text(record, RecordFormat::kPgn),
            "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[Black \"?\"]\n"
            "[White \"\\\"W\\\"\"]\n[Result \"64-0\"]\n\n1. d3 c3 2. b3 d2 3. e1 d6 4. d7 e3 5. f4 64-0\n\n");
}

TEST(Pgn, SetsUpTheBoardAsEdaxDoes) {
  EXPECT_EQ(to_fen(Position(8)), "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1");
  for (const char* const fen : {"", "4/4/4/4", "4/4/4/5 b", "4/4/4 b", "4/4/4/3k b"}) {
    EXPECT_THROW(parse_fen(fen), InputError) << fen;
  }
}

}  // namespace
}  // namespace outflank::records
