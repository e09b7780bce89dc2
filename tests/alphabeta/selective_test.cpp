// What the selective search must find however it is tuned, and whichever network it has.

#include <gtest/gtest.h>

#include <csignal>
#include <map>

#include "alphabeta/search/searcher.h"
#include "model/load.h"
#include "records/reader.h"
#include "records/transcript.h"
#include "tests/alphabeta/networks.h"
#include "tests/alphabeta/support.h"
#include "tests/support/files.h"

namespace outflank::alphabeta {
namespace {

constexpr int kNoForcedEnd = -1000;

// The best margin with which `seat` can force the game to end within so many moves, by textbook minimax. It
// shares no code with the search.
int forced_margin(const Position& position, Seat seat, int plies) {
  if (position.is_over()) return position.margin(seat);
  if (position.must_pass()) return forced_margin(position.after(kPass), seat, plies);
  if (plies == 0) return kNoForcedEnd;
  const bool is_own = position.to_move() == seat;
  int best = is_own ? kNoForcedEnd : -kNoForcedEnd;
  for (const Move move : position.legal_moves()) {
    const int margin = forced_margin(position.after(move), seat, plies - 1);
    best = is_own ? std::max(best, margin) : std::min(best, margin);
    if (!is_own && best == kNoForcedEnd) break;
  }
  return best;
}

// A game in which one side grabs discs and the other mostly shuns them, stopped with a side down to a few.
std::optional<Position> lopsided_position(Random& random) {
  const auto greedy = static_cast<Seat>(random.below(2));
  const auto plies = 6 + random.below(20);
  Position position;
  for (int ply = 0; ply < plies && !position.is_over(); ++ply) {
    const Seat seat = position.to_move();
    const auto appeal = [&](Move move) {
      return position.after(move).discs(seat) * (seat == greedy ? 1 : -1);
    };
    position.play(random.below(5) == 0 ? random_move(position, random)
                                       : std::ranges::max(choices(position), {}, appeal));
  }
  if (!position.can_place() || position.discs(other(greedy)) > 3 || position.discs(greedy) < 9)
    return std::nullopt;
  return position;
}

// What five plies prove about each move: the least and the most that it scores.
struct ProvenMoves {
  explicit ProvenMoves(const Position& position) {
    for (const Move move : position.legal_moves()) {
      const Position next = position.after(move);
      least[move] = forced_margin(next, position.to_move(), 4);
      most[move] = -forced_margin(next, other(position.to_move()), 4);
      wins = wins || least[move] == 64;
      has_trap = has_trap || most[move] == -64;
      has_escape = has_escape || most[move] > -64;
    }
  }

  void expect_kept_by(const Line& line) const {
    for (const auto& [move, margin] : least) EXPECT_GE(line.discs, margin);
    EXPECT_LE(line.discs, most.at(line.move));
    EXPECT_EQ(least.at(line.move) == 64, wins);
    EXPECT_EQ(most.at(line.move) > -64, has_escape);
  }

  std::map<Move, int> least;
  std::map<Move, int> most;
  bool wins = false;
  bool has_trap = false;
  bool has_escape = false;
};

TEST(SelectiveSearch, SeesTheWipeOutsThatPlayersFound) {
  const Interrupt never;
  Searcher searcher(model::load_model("pretrained"), {}, never);
  for (const char* const moves :
       {"d3c5d6e3f5f4f3e7b6b4c7", "f5d6c7f3d3c6c5e6f6g6h7b7b6c4g2e2d2c2d1b5a6", "e6f4g3c6c4f3f2b3a2g2"}) {
    SCOPED_TRACE(moves);
    const Position position = records::parse_transcript(moves, 8).end();
    const ProvenMoves proven(position);
    EXPECT_TRUE(proven.wins || proven.has_trap);
    for (const SearchLimits limits :
         {SearchLimits{.depth = 8}, {.nodes = 20'000}, {.depth = 8, .lines = 30}}) {
      searcher.clear();
      proven.expect_kept_by(searcher.search(position, limits).lines[0]);
    }
  }
}

TEST(SelectiveSearch, FindsEveryEndingThatFivePliesProveInThousandsOfLopsidedPositions) {
  const Interrupt never;
  Searcher trained(model::load_model("pretrained"), {}, never);
  Searcher reckless(random_model(Game::othello(8)),
                    {.tuning = {.static_sigmas = 0, .reduction_scale = 5, .wipe_out_discs = 0}}, never);
  Random random(1);
  int wins = 0;
  int traps = 0;
  for (int found = 0; found < 8000;) {
    const std::optional<Position> position = lopsided_position(random);
    if (!position) continue;
    ++found;
    const ProvenMoves proven(*position);
    if (!proven.wins && !proven.has_trap) continue;
    SCOPED_TRACE(position->diagram());
    wins += proven.wins ? 1 : 0;
    traps += proven.has_trap && proven.has_escape ? 1 : 0;
    proven.expect_kept_by(trained.search(*position, {.depth = 8}).lines[0]);
    proven.expect_kept_by(reckless.search(*position, {.depth = 8}).lines[0]);
    if (found % 8 == 0) proven.expect_kept_by(trained.search(*position, {.nodes = 20'000}).lines[0]);
  }
  EXPECT_GT(wins, 100);
  EXPECT_GT(traps, 100);
}

// The mean discs that the search's move loses, over positions with every move's exact score.
double mean_loss(const std::vector<records::Record>& problems, const SearchLimits& limits) {
  const Interrupt never;
  Searcher searcher(model::load_model("pretrained"), {}, never);
  double lost = 0;
  for (const records::Record& problem : problems) {
    const Move move = searcher.search(problem.start, limits).lines[0].move;
    lost += std::ranges::max(problem.scores, {}, &records::ScoredMove::score).score -
            std::ranges::find(problem.scores, move, &records::ScoredMove::move)->score;
  }
  return lost / static_cast<double>(problems.size());
}

TEST(SelectiveSearch, LosesFewDiscsInHardEndgames) {
  SKIP_WITHOUT_TEST_DATA();
  const std::vector<records::Record> problems =
      records::read_records(testing::test_data() / "positions/hard-20.obf");
  const double searched = mean_loss(problems, {.nodes = 20'000});
  EXPECT_LT(searched, 0.9);
  EXPECT_LT(searched, mean_loss(problems, {.depth = 1}) / 2);
}

TEST(SelectiveSearch, KeepsToItsNodesFromTheMidgameToTheEnd) {
  const Interrupt never;
  Searcher searcher(model::load_model("pretrained"), {}, never);
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    const Position position = random_position(8, 4 + round % 25, random);
    if (!position.can_place()) continue;
    const std::int64_t nodes = std::array{100, 1000, 10'000}[round % 3];
    EXPECT_LE(searcher.search(position, {.nodes = nodes, .lines = 1 + round % 4}).nodes, nodes)
        << position.diagram();
  }
}

TEST(SelectiveSearch, ItsPollCanStopItInTheMidgameAndInTheSolver) {
  for (const auto& [empties, depth] : {std::pair{50, 8}, std::pair{17, 12}}) {
    Interrupt interrupt;
    int polls_left = INT_MAX;
    const auto on_poll = [&] {
      if (--polls_left == 0) interrupt.raise(SIGINT);
    };
    Searcher searcher(random_model(Game::othello(8)), {.on_poll = on_poll}, interrupt);
    Random random(3);
    const SearchResult result =
        searcher.search(random_position(8, empties, random), {}, [&](const SearchResult& so_far) {
          if (so_far.depth == depth) polls_left = 2;  // at 17 empties the solver is next
        });
    EXPECT_FALSE(result.exact);
    EXPECT_EQ(result.depth, depth);
  }
}

}  // namespace
}  // namespace outflank::alphabeta
