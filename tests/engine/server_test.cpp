#include <gmock/gmock.h>

#include <cstdio>
#include <map>
#include <sstream>

#include "engine/protocols/clock.h"
#include "engine/protocols/servers.h"
#include "records/ggf.h"
#include "records/transcript.h"
#include "tests/engine/fakes.h"

namespace outflank::engine {
namespace {

using ::testing::ContainsRegex;
using ::testing::EndsWith;

std::string served_by(const EngineOptions& options, decltype(serve_gtp) serve, const std::string& input) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  std::fwrite(input.data(), 1, input.size(), file.get());
  std::fseek(file.get(), 0, SEEK_SET);
  std::fflush(file.get());
  LineReader in(fileno(file.get()));
  std::ostringstream out;
  serve(options, in, out);
  return out.str();
}

std::string served(decltype(serve_gtp) serve, const std::string& input, int size = 8) {
  return served_by({.player = PlayerSpec::parse("alphabeta:depth=6"), .size = size}, serve, input);
}

std::string gtp_plays(const std::string& transcript) {
  std::string commands;
  for (std::size_t i = 0; i < transcript.size(); i += 2) {
    commands += (i % 4 == 0 ? "play B " : "play white ") + transcript.substr(i, 2) + "\n";
  }
  return commands;
}

TEST(GtpServer, EchoesIdsSkipsCommentsAndStopsAtQuit) {
  EXPECT_EQ(
      served(serve_gtp, "7 protocol_version\r\n\n# note\n8 dance\nKNOWN_command undo # why\n9\nquit\nname\n"),
      "=7 2\n\n?8 unknown command\n\n= true\n\n?9 unknown command\n\n= \n\n");
}

TEST(GtpServer, ARefusedCommandChangesNothing) {
  const std::string board = served(serve_gtp, "showboard\n");
  for (const std::string command :
       {"play b a1", "play w e3", "play b pass", "play b", "play red f5", "genmove w", "undo", "boardsize 6",
        "boardsize 99999999999", "final_score", "set_game Go", "time_settings soon 0 0", "time_left b 1",
        "outflank-hint -1", "kgs-time_settings", "kgs-time_settings byoyomi 5"}) {
    const std::string output = served(serve_gtp, command + "\nshowboard\n");
    EXPECT_EQ(output[0], '?') << command;
    EXPECT_THAT(output, EndsWith(board));
  }
  EXPECT_THAT(served(serve_gtp, "genmove b\nundo\nreg_genmove b\nshowboard\n"), EndsWith(board));
}

TEST(GtpServer, PassesMayBeWrittenAskedForOrLeftOut) {
  const std::string start = gtp_plays("d3c3b3b2f5a3a1c1");
  EXPECT_THAT(served(serve_gtp, start + "1 play w e3\n"), EndsWith("=1 \n\n"));
  EXPECT_THAT(served(serve_gtp, start + "1 play b PASS\n2 play w e3\n"), EndsWith("=1 \n\n=2 \n\n"));
  EXPECT_THAT(served(serve_gtp, start + "genmove b\ngenmove b\ngenmove w\n"),
              ContainsRegex("= pass\n\n= pass\n\n= (e3|f6)"));
}

TEST(GtpServer, ScoresAndPassesAfterTheEnd) {
  EXPECT_THAT(served(serve_gtp, gtp_plays("d3c3b3d2e1d6d7e3f4") + "genmove w\ngenmove b\nfinal_score\n"),
              EndsWith("= pass\n\n= pass\n\n= B+64\n\n"));
  std::string self_play;
  for (int i = 0; i < 12; ++i) self_play += "genmove b\ngenmove w\n";
  EXPECT_THAT(served(serve_gtp, self_play + "final_score\n", 4), EndsWith("= W+10\n\n"));
}

TEST(NboardServer, GoDoesNotPlayItsMove) {
  EXPECT_THAT(
      served(serve_nboard, "nboard 2\nset depth 3\nwhatever\nmove B1/0.0/1\ngo\ngo\nping 4\nlearn\n", 4),
      ContainsRegex("Outflank\n=== A1/10.00/[0-9.]+\n=== A1/10.00/[0-9.]+\npong 4\nlearned\n"));
}

TEST(NboardServer, AGameMayEndBeforeOrAfterAPass) {
  records::Record game = records::parse_transcript("d3c3b3b2f5a3a1c1", 8);
  EXPECT_THAT(served(serve_nboard, "set game " + records::to_ggf(game) + "\ngo\n"), ContainsRegex("=== PA"));
  game.moves.push_back(kPass);
  EXPECT_THAT(served(serve_nboard, "set game " + records::to_ggf(game) + "\ngo\n"),
              ContainsRegex("=== (E3|F6)"));
}

TEST(NboardServer, HintsComeBestFirstAndErrorsAreShown) {
  EXPECT_THAT(served(serve_nboard, "MOVE b1\nhint 2\nmove b1\nset game junk\nset depth x\nanalyze\n", 4),
              ContainsRegex(
                  "^search A1([A-D][1-4]|PA)+ 10.00 0 100%\nsearch [^\n]*\nstatus\n(status Error[^\n]*\n){3}"
                  "analysis 1 -10.00\nanalysis 0 -10.00\n"));
}

TEST(NboardServer, AnalysisIsFromBlacksSide) {
  const std::string game = "set game " + records::to_ggf(records::parse_transcript("e6f4e3f6g5d6e7f5c5", 8));
  for (const PlayerSpec& player :
       {PlayerSpec::parse("alphabeta:depth=2"), PlayerSpec::of(random_network(8))}) {
    EXPECT_THAT(served_by({.player = player}, serve_nboard, game + "\nanalyze\n"),
                ContainsRegex("^analysis 9 64.00\nanalysis 8 64.00\n"));
  }
}

TEST(NboardServer, TheHintsOfOneAnswerHaveOneDepth) {
  const std::string game = "set game " + records::to_ggf(records::parse_transcript("f5d6c3d3c4", 8));
  for (const PlayerSpec& player :
       {PlayerSpec::parse("alphabeta:depth=3"), PlayerSpec::of(random_network(8), "depth=3"),
        PlayerSpec::of(random_network(8), "simulations=100")}) {
    std::istringstream lines(served_by({.player = player}, serve_nboard, game + "\nhint 64\n"));
    std::map<std::string, std::string> depths;  // of each move's last line
    for (std::string line; std::getline(lines, line) && line.starts_with("search");)
      depths[line.substr(7, 2)] = line.substr(line.rfind(' '));
    EXPECT_EQ(depths.size(), records::parse_transcript("f5d6c3d3c4", 8).end().legal_moves().size());
    for (const auto& [move, depth] : depths) EXPECT_EQ(depth, depths.begin()->second) << player.name();
  }
}

// Left alone, each of these players would think for a day or more.
std::vector<EngineOptions> endless_thinkers() {
  return {{.player = PlayerSpec::parse("perfect")},
          {.player = PlayerSpec::parse("alphabeta:depth=29")},
          {.player = PlayerSpec::of(BlankModel(8).model, "seconds=86400")},
          {.player = PlayerSpec::of(random_network(8), "seconds=86400")}};
}

TEST(NboardServer, APingEndsTheThinkingBeforeIt) {
  for (const EngineOptions& options : endless_thinkers()) {
    EXPECT_THAT(
        served_by(options, serve_nboard, "move f5\ngo\nping 1\nhint 3\nanalyze\nPING 2\n"),
        ContainsRegex("^=== (D6|F4|F6)/[^\n]*\npong 1\n(search (D6|F4|F6)[^\n]*\n)+status\npong 2\n$"));
  }
}

TEST(NboardServer, TheGamesClockLessTheMovesTimesEndsTheThinking) {
  const std::string start = "set game (;GM[Othello]TI[24:00:00]BO[8 " + Position().cells() + " *]";
  for (const EngineOptions& options : endless_thinkers()) {
    for (const std::string moves : {"B[F5//86399.9]W[D6];)", ";)\nmove F5/0/86399.9\nmove D6"})
      EXPECT_THAT(served_by(options, serve_nboard, start + moves + "\ngo\n"), ContainsRegex("^=== C[3-7]/"));
  }
}

TEST(NboardServer, AClockMayHaveOnlyAnIncrement) {
  EXPECT_THAT(served_by(endless_thinkers().at(1), serve_nboard, "set game (;TI[0:00/0:00.2];)\ngo\n"),
              ContainsRegex("^=== (C4|D3|E6|F5)/"));
}

TEST(Engine, KeepsItsSearchesWhenItIsGivenTheSameGameFurtherOn) {
  const auto nodes_after = [](const std::string& earlier) {
    Engine engine({.player = PlayerSpec::of(random_network(8), "depth=5"), .ponders = true});
    engine.set_game(records::parse_transcript(earlier, 8));
    engine.decide(LiveGame(records::parse_transcript("f5d6c3d3", 8)), {});
    engine.set_game(records::parse_transcript("f5d6c3d3", 8));
    return engine.decide(engine.game(), {}).nodes;
  };
  EXPECT_LT(nodes_after("f5d6c3"), nodes_after("f5f6e6"));
}

TEST(GtpClock, JapanesePeriodsAreNotMoves) {
  Clock clock = Clock::japanese(0, 30);
  clock.set_left(30, 5);
  EXPECT_EQ(clock.left()->moves, 1);
}

TEST(NboardServer, APingDoesNotHurryWhatFollowsIt) {
  const auto answer = [](const std::string& input) {
    const std::string output = served(serve_nboard, input);
    return output.substr(output.rfind("==="), output.rfind('/') - output.rfind("==="));
  };
  EXPECT_EQ(answer("analyze\ngo\nping 1\nmove f5\ngo\n"), answer("move f5\ngo\n"));
}

TEST(NboardServer, DepthSetsTheStrengthOnlyIfThePlayerLeavesItOpen) {
  const auto hint = [](bool open) {
    return served_by({.player = PlayerSpec::parse(open ? "alphabeta" : "alphabeta:depth=1"), .size = 4},
                     serve_nboard, "set depth 6\ngo\n");
  };
  EXPECT_THAT(hint(true), ::testing::HasSubstr("/-10.00/"));
  EXPECT_THAT(hint(false), ::testing::Not(::testing::HasSubstr("/-10.00/")));
}

TEST(GtpServer, TheClockEndsTheThinking) {
  for (const EngineOptions& options : endless_thinkers()) {
    for (const std::string clock : {"time_settings 0 0.05 1", "time_settings 86400 0 0\ntime_left b 1 0",
                                    "kgs-time_settings absolute 1", "kgs-time_settings canadian 0 0.5 10",
                                    "kgs-time_settings byoyomi 0 0.05 3"})
      EXPECT_THAT(served_by(options, serve_gtp, clock + "\ngenmove b\n"),
                  ContainsRegex("= (c4|d3|e6|f5)\n\n$"));
  }
}

TEST(GtpServer, APlayerOfOpenStrengthUsesTheClock) {
  const auto move_after = [](const std::string& clock) {
    return served_by({.player = PlayerSpec::parse("alphabeta"), .size = 4}, serve_gtp,
                     clock + "\nplay b b1\noutflank-hint 1\n");
  };
  EXPECT_THAT(move_after("time_settings 0 600 1"), ContainsRegex("= a1 \\+10.00"));
  EXPECT_THAT(move_after("time_settings 0 600 0"), ::testing::Not(ContainsRegex("\\+10.00")));
}

TEST(Servers, RefuseALineThatIsTooLongAndGoOn) {
  const std::string longest = "5 name" + std::string(LineReader::kLongestLine - 6, ' ');
  EXPECT_EQ(served(serve_gtp, longest + "\n" + longest + " \nname"),
            "=5 Outflank\n\n?5 line too long\n\n= Outflank\n\n");
  EXPECT_EQ(served(serve_nboard, std::string(1'000'000, 'x') + "learn\nping 1\n"),
            "status Error: line too long\npong 1\n");
}

}  // namespace
}  // namespace outflank::engine
