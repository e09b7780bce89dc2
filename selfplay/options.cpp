#include "selfplay/options.h"

#include "common/settings.h"

namespace outflank::selfplay {

void SelfPlayOptions::declare(Settings& settings) {
  settings.number("games_per_thread", games_per_thread, 1, 65'536, "Games under way for each thread.");
  settings.number("batch_size", batch_size, 1, 65'536,
                  "How many of a thread's games share a batch. A pattern network is fastest when their trees "
                  "fit in the cache.");
  settings.number("moves_per_round", moves_per_round, 0, 256,
                  "Moves of each game between spells of learning. 0 picks a number that keeps rounds short.");
  settings.text("openings", openings, "a path",
                "A record file. Each game starts from the end of one of its records, and the random moves "
                "follow.");
  settings.number("random_plies", random_plies, 0, 256,
                  "A game opens with from 0 to this many random moves, which are not learned from.");
  settings.number(
      "sparring_share", sparring_share, 0, 1,
      "In this part of the games for two, one side plays greedily for a while, so that the network "
      "learns lopsided positions too.");
  settings.number("levelling_share", levelling_share, 0, 1,
                  "In this part of its moves, a side plays for an even game and not for the best one, which "
                  "keeps the games varied and close.");
  settings.number(
      "td_lambda", td_lambda, 0, 1,
      "The value target: 1 is the game's outcome, 0 is the search's value, and TD(lambda) lies between.");
  settings.number("exact_empties", exact_empties, 0, 20,
                  "Positions with at most this many empty squares take the solver's value as their target "
                  "(not in royal).");
}

void ReplayOptions::declare(Settings& settings) {
  settings.number("reuse", reuse, 0.01, 1000, "How often a position is learned from, on average.");
  settings.number(
      "reanalyse", reanalyse, 0, 16,
      "Positions of the window that are searched again and added anew, for each one that is played.");
  settings.number("newest", newest, 0, 1, "The window holds this part of all positions played so far,");
  settings.number("min_positions", min_positions, 1, 1e10, "but at least this many,");
  settings.number("max_positions", max_positions, 1, 1e10,
                  "and never more than this many (120 bytes each for Othello up to 8x8).");
  settings.flag("symmetries", symmetries, "Turn or mirror each position at random when it is learned from.");
}

}  // namespace outflank::selfplay
