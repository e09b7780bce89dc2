#include <gmock/gmock.h>

#include <sstream>

#include "arena/player_spec.h"
#include "arena/servers.h"
#include "records/ggf.h"
#include "records/transcript.h"

namespace outflank {
namespace {

using ::testing::ContainsRegex;
using ::testing::EndsWith;

std::string served(decltype(serve_gtp) serve, const std::string& input, int size = 8) {
  const Interrupt never;
  const auto player = PlayerSpec::parse("alphabeta:depth=6").make(size, 1, never);
  std::istringstream in(input);
  std::ostringstream out;
  serve({*player, size}, in, out);
  return out.str();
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
      served(serve_gtp, "7 protocol_version\r\n\n# note\n8 dance\nknown_command undo # why\n9\nquit\nname\n"),
      "=7 2\n\n?8 unknown command\n\n= true\n\n?9 unknown command\n\n= \n\n");
}

TEST(GtpServer, ARefusedCommandChangesNothing) {
  const std::string board = served(serve_gtp, "showboard\n");
  for (const std::string command :
       {"play b a1", "play w e3", "play b pass", "play b", "play red f5", "genmove w", "undo", "boardsize 6",
        "boardsize 99999999999", "final_score", "set_game Go"}) {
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
  Record game = parse_transcript("d3c3b3b2f5a3a1c1", 8);
  EXPECT_THAT(served(serve_nboard, "set game " + to_ggf(game) + "\ngo\n"), ContainsRegex("=== PA"));
  game.moves.push_back(kPass);
  EXPECT_THAT(served(serve_nboard, "set game " + to_ggf(game) + "\ngo\n"), ContainsRegex("=== (E3|F6)"));
}

TEST(NboardServer, HintsComeBestFirstAndErrorsAreShown) {
  EXPECT_THAT(served(serve_nboard, "move b1\nhint 2\nmove b1\nset game junk\nanalyze\n", 4),
              ContainsRegex("^search A1 10.00 0 1\nsearch [^\n]*\nstatus\n(status Error[^\n]*\n){2}"
                            "analysis 1 10.00\nanalysis 0 -10.00\n"));
}

}  // namespace
}  // namespace outflank
