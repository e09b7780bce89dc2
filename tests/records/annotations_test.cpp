// Moves' evaluations, times and remarks, and clocks.

#include "records/writer.h"
#include "tests/records/support.h"

namespace outflank::records {
namespace {

TEST(Annotations, AreReadInEveryFormThatGgsWrites) {
  const Record record = parse_ggf("(;TI[05:00//02:00]B[f5/-6.00/26.5]W[D6/8]B[c3//1:02]W[d3]B[c4/x/y];)");
  EXPECT_THAT(record.annotations,
              ElementsAre(MoveAnnotation{-6, 26.5}, MoveAnnotation{8, {}}, MoveAnnotation{{}, 62}));
  EXPECT_THAT(record.clocks, ElementsAre(TimeControl{300, 0, 120}, TimeControl{300, 0, 120}));
  EXPECT_THAT(parse_ggf("(;TB[1.02:00:03,N10/5]TW[90];)").clocks,
              ElementsAre(TimeControl{93603, 5}, TimeControl{90}));
  for (const std::string clock : {"", "0", "soon", "-5", "1:2:3:4"})
    EXPECT_EQ(parse_ggf("(;TI[" + clock + "];)").clocks[kBlack], std::nullopt) << clock;
}

TEST(Annotations, StayWithTheirMovesAroundPasses) {
  const Record record = parse_ggf("(;B[d3]W[c3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]W[e3/4/2];)");
  EXPECT_EQ(record.annotation(8), MoveAnnotation{});
  EXPECT_EQ(record.annotation(9), (MoveAnnotation{4, 2}));
  EXPECT_THAT(parse_ggf("(;B[d3]W[c3]B[b3]W[d2]B[e1]W[d6]B[d7]W[e3]B[f4]W[PA/1/1];)").annotations, IsEmpty());
}

TEST(Annotations, AreWrittenAsGgsDoes) {
  Record record = game_of("f5d6c3d3");
  record.annotate(0, {1.5, 0.25});
  record.annotate(1, {.seconds = 1500});
  record.annotate(2, {.evaluation = -2});
  record.clocks = {TimeControl{60, 2}, TimeControl{60, 2}};
  EXPECT_THAT(to_ggf(record), HasSubstr("TI[01:00/00:02]"));
  EXPECT_THAT(to_ggf(record), HasSubstr("B[F5/1.50/0.250]W[D6//1500.000]B[C3/-2.00]W[D3];)"));
  EXPECT_EQ(parse_ggf(to_ggf(record)), record);
  record.clocks = {TimeControl{3602}, TimeControl{900, 0, 120}};
  EXPECT_THAT(to_ggf(record), HasSubstr("TB[01:00:02]TW[15:00//02:00]"));
  EXPECT_EQ(parse_ggf(to_ggf(record)), record);
}

TEST(Annotations, ClocksAreWrittenInWholeSeconds) {
  Record record = game_of("f5");
  record.clocks.fill(TimeControl{9.5, 0.1});
  EXPECT_THAT(to_ggf(record), HasSubstr("TI[00:10/00:01]"));
  EXPECT_EQ(parse_ggf("(;TI[0:00/0:01];)").clocks[kBlack], (TimeControl{0, 1}));
}

Record reviewed_game() {
  Record record = game_of("f5d6c3d3");
  record.annotator = "Outflank";
  record.annotate(1, {.evaluation = -2.5});
  record.remarks[1] = {"Loses {a} [lot]", Remark::Fault::kMistake, {{45, 44}, {29}}};
  record.remarks[2] = {.variations = {{34}}};
  return record;
}

TEST(Annotations, RemarksAreWrittenInPgnAndSgf) {
  EXPECT_THAT(
      record_text(reviewed_game(), RecordFormat::kPgn),
      HasSubstr(
          "1. f5 d6 $2 {[%eval 2.50] Loses {a) [lot]} (1... f6 2. e6) (1... f4) 2. c3\n(2. c5) 2... d3 *"));
  EXPECT_THAT(record_text(reviewed_game(), RecordFormat::kSgf),
              HasSubstr(";B[f5](;W[d6]V[2.50]BM[1]C[Loses {a} [lot\\]](;B[c3];W[d3])\n(;B[c5]))\n"
                        "(;W[f6];B[e6])\n(;W[f4]))"));
  for (const char* const name : {"a.pgn", "a.sgf"})
    EXPECT_THAT(read_as(name, record_text(reviewed_game(), *format_of_name(name))),
                ElementsAre(game_of("f5d6c3d3")));
}

}  // namespace
}  // namespace outflank::records
