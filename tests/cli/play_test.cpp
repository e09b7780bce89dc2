#include <gmock/gmock.h>

#include <set>

#include "records/reader.h"
#include "records/transcript.h"
#include "tests/support/program.h"

namespace outflank::cli {
namespace {

struct Played {
  testing::ProgramResult outcome;
  std::optional<records::Record> saved;
};

Played play_typing(std::vector<std::string> arguments, const std::string& input) {
  const testing::TempDir folder;
  arguments.insert(arguments.begin(), {"play", "--threads", "1", "--save", folder / "game.pgn"});
  Played played{testing::run_outflank(arguments, input)};
  if (std::filesystem::exists(folder / "game.pgn"))
    played.saved = records::RecordReader(folder / "game.pgn", Game()).next();
  return played;
}

// A user who types every square in turn, most of them illegal, gets to the end of any game.
TEST(PlayCommand, PlaysEveryVariantToTheEndAndSavesIt) {
  const std::vector<std::pair<Game, std::vector<std::string>>> games = {
      {Game::othello(10), {"greedy", "--size", "10", "--side", "White"}},
      {Game::reversi(6), {"alphabeta:depth=1", "--variant", "reversi", "--size", "6"}},
      {Game::royal(3), {"random", "--variant", "royal", "--set", "game.players=3", "--side", "red"}}};
  for (const auto& [game, arguments] : games) {
    std::string input = "hint\n";
    for (int typed = 0; typed < game.squares() * game.squares(); ++typed)
      input += move_name(typed % game.squares(), game.size) + "\n";
    const auto [outcome, saved] = play_typing(arguments, input);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    ASSERT_TRUE(saved) << game.name();
    EXPECT_EQ(saved->start.game(), game);
    EXPECT_TRUE(saved->end().is_over());
    EXPECT_THAT(outcome.out, ::testing::ContainsRegex("wins by|draw|share the win"));
    EXPECT_EQ(outcome.out.find('\x1b'), std::string::npos);  // this is no terminal
  }
}

TEST(PlayCommand, MistakesAskAgainAndUndoTakesBackAMoveAndItsReply) {
  const std::string mistakes = "undo\nz9\na1\n\npass\nskill 99\nskill\n" + std::string(100'000, 'x') + "\n";
  const auto [outcome, saved] = play_typing({"alphabeta:depth=1"}, mistakes + "d3\nundo\n F5 \r\nquit\nc3\n");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("(Sorry.*){7}"));
  EXPECT_THAT(outcome.out, ::testing::HasSubstr(" 4  .  .  *  O  X  .  .  . \n"));
  ASSERT_TRUE(saved);
  EXPECT_THAT(records::to_transcript(*saved), ::testing::MatchesRegex("f5.."));
  EXPECT_EQ(saved->player(kWhite), "alphabeta:depth=1");
}

TEST(PlayCommand, HintsAreExactNearTheEndAndPassesNeedNoTyping) {
  EXPECT_THAT(
      play_typing({"random", "--size", "4", "--side", "white", "--moves", "b1"}, "hint\n").outcome.out,
      ::testing::ContainsRegex("a1 +exactly \\+10 +then"));
  EXPECT_THAT(play_typing({"greedy", "--moves", "d3c3b3b2f5a3a1c1"}, "").outcome.out,
              ::testing::ContainsRegex("You pass[^\n]*\nWhite plays (e3|f6)"));
}

TEST(PlayCommand, TheSeedVariesTheOpponentsPlay) {
  const auto reply = [](int seed) {
    const Played played =
        play_typing({"alphabeta:depth=3", "--side", "white", "--seed", std::to_string(seed)}, "");
    return records::to_transcript(played.saved.value_or(records::Record()));
  };
  const std::set<std::string> replies = {reply(1), reply(2), reply(3), reply(4), reply(5)};
  EXPECT_GT(replies.size(), 1);
  EXPECT_EQ(reply(2), reply(2));
}

TEST(PlayCommand, AResignationIsSaved) {
  const Played played = play_typing({"greedy"}, "f5\nresign\n");
  EXPECT_THAT(played.outcome.out, ::testing::HasSubstr("Black resigns."));
  EXPECT_EQ(played.saved.value_or(records::Record()).verdict,
            records::Verdict::win_for(kWhite, records::Verdict::Reason::kResigned));
}

TEST(PlayCommand, AddsToAnArchive) {
  const testing::TempDir folder;
  write_file(folder / "games.pgn", "[Black \"Ann\"]\n\n1. f5 d6 *");
  testing::run_outflank({"play", "greedy", "--save", folder / "games.pgn"}, "d3\n");
  const std::vector<records::Record> games = records::read_records(folder / "games.pgn");
  ASSERT_EQ(games.size(), 2);
  EXPECT_EQ(games[0].black, "Ann");
  EXPECT_EQ(games[1].black, "human");
}

// After b1, a1 wins by 10 and the other two moves lose.
TEST(PlayCommand, DrillsEachPositionOfAFileOrPlaysItOut) {
  const testing::TempDir folder;
  write_file(folder / "problems.txt", "b1\nb1\nb1\nb1\n");
  const auto [outcome, saved] = play_typing({"greedy", "--size", "4", "--from", folder / "problems.txt"},
                                            "d4\na1\nc1\nnext\nplay\na1\n");
  EXPECT_THAT(outcome.out,
              ::testing::ContainsRegex("Sorry.*Right: a1 is best, at exactly \\+10.*c1 loses [0-9]+ discs. "
                                       "The best is a1.*Position 4 of 4.*best move in 1 of 2"));
  ASSERT_TRUE(saved);
  EXPECT_THAT(records::to_transcript(*saved), ::testing::StartsWith("b1a1"));
  EXPECT_EQ(saved->white, "human");
}

TEST(PlayCommand, RefusesWhatItCouldNotFinishBeforeTheGame) {
  const testing::TempDir folder;
  for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
           {"play", "greedy", "--side", "red"},
           {"play", "greedy", "--play-out"},
           {"play", "alphabeta", "--skill", "3"},
           {"play", "greedy", "--save", folder / "missing" / "game.pgn"},
           {"play", "greedy", "--variant", "royal", "--save", folder / "game.ggf"}}) {
    const testing::ProgramResult outcome = testing::run_outflank(arguments, "f5\n");
    EXPECT_EQ(outcome.status, 2) << arguments.back();
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace outflank::cli
