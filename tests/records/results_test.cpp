// Results: scores, wins without one, and why a game ended.

#include "records/writer.h"
#include "tests/records/support.h"

namespace outflank::records {
namespace {

using enum Verdict::Reason;

std::optional<Verdict> verdict_in(const std::string& name, const std::string& text) {
  return read_as(name, text).at(0).verdict;
}

TEST(Results, ComeFromTheFileOnlyWhereTheBoardDoesNotDecide) {
  EXPECT_EQ(read_as("a.pgn", "1. f5 20-44").at(0).score(), -24);
  EXPECT_EQ(read_as("a.txt", "f5 20\u201344").at(0).score(), -24);
  EXPECT_EQ(read_as("a.pgn", "1. f5 1/2-1/2").at(0).score(), 0);
  EXPECT_EQ(read_as("a.pgn", "[Result \"1-0\"] 1. f5 40-24").at(0).score(), 16);
  EXPECT_EQ(read_as("a.pgn", "1. f5 *").at(0).result(), std::nullopt);
  EXPECT_EQ(read_as("a.pgn", std::string(kWipeout) + " 0-1").at(0).score(), 64);
}

TEST(Results, AWinWithoutAScoreIsNeverTheWholeBoard) {
  for (const auto& [name, text] : {std::pair{"a.pgn", "1. f5 0-1"},
                                   {"a.pgn", "[Result \"0-64\"][Termination \"resignation\"] 1. f5 0-64"},
                                   {"a.txt", "f5 0-1"},
                                   {"a.txt", "f5 0-64"},
                                   {"a.sgf", "(;RE[W+];B[f5])"},
                                   {"a.sgf", "(;RE[W+Resign];B[f5])"},
                                   {"a.ggf", "(;RE[-64.000:r]B[f5];)"},
                                   {"a.ggf", "(;KM[2.5]RE[-64.000:t]B[f5];)"},
                                   {"a.csv", "moves,white,winner\nf5,Bob,Bob"}}) {
    const Record record = read_as(name, text).at(0);
    EXPECT_LT(record.result(), 0) << text;
    EXPECT_EQ(record.score(), std::nullopt) << text;
    for (const char* const copy : {"b.pgn", "b.sgf", "b.ggf"}) {
      const std::string written = record_text(record, *format_of_name(copy));
      EXPECT_THAT(written, ::testing::Not(HasSubstr("64")));
      EXPECT_EQ(verdict_in(copy, written), record.verdict) << written;
    }
  }
}

TEST(Results, ALossOnTimeIsKnownInAnyWords) {
  const Verdict on_time = Verdict::win_for(kBlack, kTimedOut);
  for (const std::string words :
       {"time forfeit", "Ann won on time", "Time", "TIMEOUT", "time_out", "Flag fell"})
    EXPECT_EQ(verdict_in("a.pgn", "[Termination \"" + words + "\"] 1. f5 64-0"), on_time) << words;
  for (const auto& [name, text] :
       {std::pair{"a.pgn", "1. f5 {White forfeits on time}\n1-0"},
        {"a.pgn", "1. f5 1-0 {time}"},
        {"a.txt", "f5 1-0 (lost on time)"},
        {"a.sgf", "(;RE[B+Time];B[f5])"},
        {"a.csv", "moves,result,termination\nf5,1-0,Time"},
        {"a.json", R"({"position":{"moves":[{"m":"f5"},{"s":"LOSE:TIMEUP"}]}})"}}) {
    EXPECT_EQ(verdict_in(name, text), on_time) << text;
  }
  EXPECT_FALSE(on_time.reflects_play());
  for (const char* const text : {"[Black \"Time Lord\"][Termination \"Time Lord won\"] 1. f5 1-0",
                                 "1. f5 {a good time to stop} 1-0", "1. f5 {just on time} d6 1-0"})
    EXPECT_EQ(verdict_in("a.pgn", text), Verdict::win_for(kBlack)) << text;
}

TEST(Results, MayBeMissingAsTablesAndJsonSayIt) {
  for (const std::string cells : {",", "NA,NA", "n/a,n/a", "NaN,NaN", "null,null"})
    EXPECT_EQ(verdict_in("a.csv", "moves,blackScore,winner\nf5," + cells), std::nullopt);
  EXPECT_THAT(
      read_as("a.json", R"({"players":[{"name":null},{}],"position":{"moves":[{"m":"f5","s":null}]}})"),
      ElementsAre(game_of("f5")));
  EXPECT_THAT(refusal("a.csv", "moves,result\nf5,1\nf5,0"), HasSubstr("'1'"));  // is 0 a draw or a loss?
}

TEST(Results, OneThatCannotBeReadIsNamed) {
  for (const auto& [name, text] : {std::pair{"a.pgn", "[Result \"close\"] 1. f5 *"},
                                   {"a.sgf", "(;RE[close];B[f5])"},
                                   {"a.ggf", "(;RE[close]B[f5];)"},
                                   {"a.csv", "moves,winner\nf5,close"},
                                   {"a.csv", "moves,blackScore\nf5,close"},
                                   {"a.txt", "f5\nBlack disks: close"},
                                   {"a.json", R"({"position":{"moves":[{"s":"close"}]}})"}}) {
    EXPECT_THAT(refusal(name, text), HasSubstr("'close'")) << text;
  }
  EXPECT_THAT(refusal("a.sgf", "(;RE[B+70];B[f5])"), HasSubstr("+70"));
}

}  // namespace
}  // namespace outflank::records
