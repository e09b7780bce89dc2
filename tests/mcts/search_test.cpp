#include "mcts/search.h"

#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "mcts/searcher.h"
#include "rules/variants.h"
#include "tests/mcts/fakes.h"

namespace outflank::mcts {
namespace {

struct Searched {
  Move move;
  Values value;
  std::vector<float> policy;
  int evaluated = 0;
  float visits = 0;
};

// The search for training, on 8x8 Othello.
class TrainingSearch {
 public:
  explicit TrainingSearch(const SearchOptions& options, const model::Model& model = fake_model({}))
      : evaluator_(model.fast()),
        search_(rules_, {64, false, 0.5F}, options),
        simulations_(Game(), options.tree) {}

  Searched run(const Position& position, int budget) {
    Searched searched{};
    search_.begin(rules_.state(position), budget);
    while (search_.add_simulation(simulations_, random_)) searched.evaluated += simulations_.run(*evaluator_);
    searched.policy.resize(search_.root().edge_count);
    const auto [move, value] = search_.finish(0, random_, searched.policy);
    searched.move = move;
    searched.value = value;
    searched.visits = search_.root().visits;
    return searched;
  }

 private:
  Othello<Bits64> rules_{Game()};
  Random random_{1};
  std::unique_ptr<model::Evaluator> evaluator_;
  Search<Othello<Bits64>> search_;
  Simulations<Othello<Bits64>> simulations_;
};

Analysis search(const model::Model& model, const Position& position, const PlayOptions& options,
                int threads = 1) {
  const Interrupt never;
  const Searcher::Request request = {position};
  return Searcher(model, options, threads, never).search({&request, 1})[0];
}

const Position kBeforeWipeOut = position_after({"d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3"});
constexpr Move kF4 = 29;

TEST(Search, BothRulesSpendTheirBudgetAndGiveADistribution) {
  for (const char* const type : {"gumbel", "puct"}) {
    const Searched searched = TrainingSearch({.type = type}).run(position_after({"f5", "d6"}), 40);
    EXPECT_EQ(searched.evaluated, 41);  // and the root
    EXPECT_EQ(searched.visits, 40);
    EXPECT_NEAR(std::accumulate(searched.policy.begin(), searched.policy.end(), 0.0), 1, 1e-5);
  }
}

TEST(Search, BothRulesTeachTheMoveThatTheValueFavours) {
  constexpr Move kC4 = 26;
  const model::Model model = fake_model({}, {}, [](const Board<Bits256>& board) {
    // Black moves when the discs are even in number.
    const float black = count(board.mover | board.opponent) % 2 == 0 ? 1 : -1;
    return contains(board.mover | board.opponent, kC4) ? 0.8F * black : 0;
  });
  for (const char* const type : {"gumbel", "puct"}) {
    const Searched searched = TrainingSearch({.type = type, .sampled_plies = 0}, model).run(Position(), 32);
    EXPECT_EQ(searched.move, kC4);
    EXPECT_GT(searched.policy[1], 0.6F);
    EXPECT_GT(searched.value[kBlack], 0.7F);
  }
}

TEST(Search, EachMoveDrawsFreshNoise) {
  for (const char* const type : {"gumbel", "puct"}) {
    TrainingSearch search({.type = type, .reuse_tree = false, .sampled_plies = 0});
    std::set<Move> moves;
    for (int move = 0; move < 40; ++move) moves.insert(search.run(Position(), 9).move);
    EXPECT_EQ(moves.size(), 4) << type;
  }
}

TEST(Search, TheTreeIsReusedOnlyWhenAsked) {
  for (const bool reuse : {false, true}) {
    TrainingSearch search({.type = "puct", .reuse_tree = reuse});
    const Move move = search.run(Position(), 100).move;
    EXPECT_EQ(search.run(Position().after(move), 100).visits > 100, reuse);
  }
}

TEST(Search, AFinishedGameIsScoredExactly) {
  const Searched searched = TrainingSearch({.considered_moves = 16}).run(kBeforeWipeOut, 32);
  EXPECT_EQ(searched.move, kF4);
  EXPECT_EQ(searched.value[kBlack], half_margin().value(Score{64}));
}

TEST(Searcher, SeesAWipeOutHoweverLowItsPrior) {
  const model::Model blind = fake_model({}, [](int bit) { return bit == kF4 ? -30.0F : 0.0F; });
  const Analysis analysis = search(blind, kBeforeWipeOut, {});
  EXPECT_EQ(analysis.move, kF4);
  EXPECT_GT(analysis.value, 0.99F);

  // White sees it too, a move earlier, though it would love to play the move that allows it.
  constexpr Move kE3 = 20;
  const model::Model lured = fake_model({}, [](int bit) {
    return bit == kF4 ? -30.0F : bit == kE3 ? 5.0F : 0.0F;
  });
  EXPECT_NE(search(lured, position_after({"d3", "c3", "b3", "d2", "e1", "d6", "d7"}), {}).move, kE3);
}

TEST(Searcher, AvoidsAForcedWipeOutWithoutSearchingForIt) {
  // After e6, Black takes all of White's discs with e7 and one more move.
  const Position position =
      position_after({"c4", "c3", "f5", "d6", "c5", "f6", "e3", "d3", "b3", "f4", "g5"});
  const Move e6 = parse_move("e6", 8).value();
  const model::Model lured = fake_model({}, [&](int bit) { return bit == e6 ? 20.0F : 0.0F; });
  EXPECT_EQ(search(lured, position, {.simulations = 0}).move, e6);
  EXPECT_NE(search(lured, position, {.simulations = 2}).move, e6);
}

TEST(Searcher, ValuesKeepTheirOwnerAcrossAPass) {
  const Position position = position_after({"d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"});
  ASSERT_TRUE(position.must_pass());
  const model::Model model = fake_model({}, {}, [](const Board<Bits256>& board) {
    return contains(board.mover, 0) ? 0.6F : -0.6F;  // a1 is Black's for good
  });
  const Analysis passing = search(model, position, {});
  EXPECT_EQ(passing.move, kPass);
  EXPECT_NEAR(passing.value, 0.6F, 1e-4);
  EXPECT_NEAR(search(model, position.after(kPass), {}).value, -0.6F, 1e-4);
}

// What each seat gets if all play for themselves. Ties for the mover are not resolved, so `clear` is cleared.
Values best_play(const Position& position, bool& clear) {
  Values best;
  const Seat mover = position.to_move();
  for (Seat seat = 0; seat < position.players(); ++seat)
    best[seat] = half_margin(position.game()).value(position.score(seat));
  if (position.is_over()) return best;
  if (position.must_pass()) return best_play(position.after(kPass), clear);
  best[mover] = -2;
  for (const Move move : position.legal_moves()) {
    const Values values = best_play(position.after(move), clear);
    for (Seat seat = 0; values[mover] == best[mover] && seat < position.players(); ++seat)
      clear = clear && values[seat] == best[seat];
    if (values[mover] > best[mover]) best = values;
  }
  return best;
}

TEST(Searcher, ProvesTheEndOfEveryVariantForEverySeat) {
  Random random(3);
  for (const Game& game : {Game(), Game::othello(10), Game::reversi(4), Game::reversi(10), Game::royal(2, 5),
                           Game::royal(3, 5), Game::royal(6)}) {
    int checked = 0;
    for (int attempt = 0; attempt < 300 && checked < 8; ++attempt) {
      const Position position = random_play(game,
                                            game.players > 2                ? 2
                                            : game.traits().has_line_choice ? 3
                                                                            : 6,
                                            random);
      bool clear = true;
      const Values expected = best_play(position, clear);
      if (position.is_over() || !clear) continue;
      ++checked;
      const Analysis analysis = search(fake_model(game), position, {.simulations = 100'000});
      EXPECT_EQ(best_play(position.after(analysis.move), clear)[position.to_move()],
                expected[position.to_move()]);
      for (Seat seat = 0; seat < game.players; ++seat)
        EXPECT_FLOAT_EQ(analysis.values[seat], expected[seat]) << game.name() << '\n' << position.diagram();
    }
    EXPECT_EQ(checked, 8) << game.name();
  }
}

TEST(Searcher, TheNetworkAloneChoosesRoyalsLines) {
  const Game game = Game::royal(3, 5);
  const Position position = Position(game).with_cells(
      "-ORX-"
      "OR---"
      "X-X--"
      "-----"
      "-----",
      kBlack);
  const int turn = Royal<Bits64>(game).turn_line();
  for (const auto& [liking, name] : {std::pair{5.0F, "a1"}, {-5.0F, "a1:s"}}) {
    const model::Model model = fake_model(game, [&, urge = liking](int bit) {
      return bit == turn ? urge : bit == 0 ? 9 : 0;
    });
    EXPECT_EQ(move_name(search(model, position, {.simulations = 0}).move, 5), name);
  }
}

TEST(Searcher, AnyNumberOfThreadsGivesTheSameAnalysisWithLegalLines) {
  for (const Game& game : {Game(), Game::royal(4)}) {
    Random random(5);
    const Position position = random_play(game, 40, random);
    const model::Model model = fake_model(game, {}, [](const Board<Bits256>& board) {
      return Random(board.mover.words[0] ^ board.mover.words[1]).uniform() - 0.5F;
    });
    const Analysis alone = search(model, position, {.simulations = 3000});
    const Analysis shared = search(model, position, {.simulations = 3000}, 3);
    EXPECT_EQ(alone.simulations, 3000);
    EXPECT_EQ(alone.move, shared.move);
    EXPECT_EQ(alone.values, shared.values);
    for (const Analysis::Choice& choice : alone.policy) {
      Position reached = position.after(choice.move);
      for (const Move move : choice.line) {
        while (reached.must_pass()) reached.play(kPass);
        ASSERT_NO_THROW(reached.play(move));
      }
    }
  }
}

}  // namespace
}  // namespace outflank::mcts
