// What every game must satisfy, on seeded random play.

#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "common/random.h"
#include "records/reader.h"
#include "records/writer.h"
#include "rules/perft.h"
#include "rules/variants.h"
#include "tests/rules/naive.h"

namespace outflank::inline rules {

void PrintTo(const Game& game, std::ostream* out) { *out << game.name(); }

namespace {

class Conformance : public ::testing::TestWithParam<Game> {
 protected:
  using Visit = std::function<void(const Position&, const NaiveGame&, Move next)>;

  // The naive game chooses the moves. The last position is visited with kPass.
  static std::vector<records::Record> play_games(const Visit& visit) {
    const Game& game = GetParam();
    Random random(game.size * 10 + game.players);
    std::vector<records::Record> records(std::max(1, 300 / game.squares()),
                                         records::Record{.start = Position(game)});
    for (records::Record& record : records) {
      Position position = record.start;
      NaiveGame naive(game);
      while (!naive.is_over() && !HasFailure()) {
        const auto options = naive.options(naive.mover);
        const auto option =
            options.empty() ? NaiveGame::Option{"pass"} : options[random.below(options.size())];
        record.moves.push_back(parse_move(option.name, game.size).value());
        visit(position, naive, record.moves.back());
        position.play(record.moves.back());
        naive.play(option);
      }
      visit(position, naive, kPass);
    }
    return records;
  }
};

TEST_P(Conformance, MovesFlipsPassesAndTheEndAreTheNaiveGames) {
  play_games([](const Position& position, const NaiveGame& naive, Move /*next*/) {
    std::vector<int> owners(naive.owners().size());
    for (int square = 0; square < owners.size(); ++square) owners[square] = position.owner(square);
    ASSERT_EQ(owners, naive.owners());
    ASSERT_EQ(position.to_move(), naive.mover);

    std::multiset<std::string> moves;
    std::multiset<std::string> expected;
    for (const Move move : position.legal_moves()) moves.insert(move_name(move, position.size()));
    for (const auto& option : naive.options(naive.mover)) expected.insert(option.name);
    ASSERT_EQ(moves, expected) << position.diagram();
    for (Move square = 0; square < owners.size(); ++square)
      ASSERT_EQ(position.is_legal(square), expected.contains(move_name(square, position.size())));
    ASSERT_EQ(position.is_over(), naive.is_over());
    ASSERT_EQ(position.is_legal(kPass), expected.empty() && !naive.is_over());

    for (Seat seat = 0; position.is_over() && seat < position.players(); ++seat) {
      EXPECT_EQ(position.margin(seat), naive.margin(seat));
      EXPECT_EQ(position.share(seat), naive.winners().contains(seat) ? 1.0 / naive.winners().size() : 0);
    }
  });
}

// Every whole move that a state's actions can make, and where it leads.
template <class Rules>
void collect_moves(const Rules& rules, const typename Rules::State& state,
                   std::multimap<Move, typename Rules::State>& found) {
  for (auto legal = state.legal; legal;) {
    const int action = pop_first(legal);
    if (const std::optional<Move> move = rules.completed_move(state, action)) {
      found.emplace(*move, rules.play(state, action));
    } else {
      collect_moves(rules, rules.play(state, action), found);
    }
  }
}

TEST_P(Conformance, TheSearchsStatesPlayTheSameGame) {
  with_rules(GetParam(), [&](const auto& rules) {
    play_games([&](const Position& position, const NaiveGame& /*naive*/, Move /*next*/) {
      const auto state = rules.state(position);
      ASSERT_EQ(state.is_over(), position.is_over());
      for (Seat seat = 0; state.is_over() && seat < position.players(); ++seat) {
        EXPECT_EQ(rules.score(state, seat).margin, position.margin(seat));
        EXPECT_EQ(rules.score(state, seat).share(), position.share(seat));
      }
      if (position.must_pass()) {
        ASSERT_EQ(state.to_move, rules.state(position.after(kPass)).to_move);
        return;
      }
      std::multimap<Move, std::remove_const_t<decltype(state)>> found;
      collect_moves(rules, state, found);
      ASSERT_EQ(found.size(), position.legal_moves().size());
      for (const Move move : position.legal_moves()) {
        ASSERT_EQ(found.count(move), 1);
        const auto& reached = found.find(move)->second;
        const auto expected = rules.state(position.after(move));
        ASSERT_TRUE(reached.legal == expected.legal && reached.to_move == expected.to_move);
        for (Seat seat = 0; seat < position.players(); ++seat)
          ASSERT_TRUE(reached.discs(seat) == expected.discs(seat));
      }
    });
  });
}

TEST_P(Conformance, PlayCommutesWithAllEightSymmetries) {
  play_games([](const Position& position, const NaiveGame& /*naive*/, Move next) {
    const int size = position.size();
    for (int symmetry = 0; symmetry < kSymmetries && !position.is_over(); ++symmetry) {
      const Position image = position.transformed(symmetry);
      ASSERT_TRUE(image.after(transform(next, symmetry, size)) == position.after(next).transformed(symmetry));
      ASSERT_TRUE(image.transformed(inverse(symmetry)) == position);
    }
    ASSERT_TRUE(position.transformed(5).canonical() == position.canonical());
  });
}

TEST_P(Conformance, NotationsReadBack) {
  const Game& game = GetParam();
  std::vector<records::Record> records =
      play_games([](const Position& position, const NaiveGame& /*naive*/, Move /*next*/) {
        ASSERT_TRUE(position.with_cells(position.cells(), position.to_move()) == position);
      });
  EXPECT_EQ(records[0].start.game(), game);
  for (records::Record& record : records) {
    const std::string transcript = records::record_text(record, records::RecordFormat::kTranscript);
    EXPECT_TRUE(records::RecordReader(records::Input::Bytes{transcript}, "a.txt", game).next() == record)
        << transcript;
    for (Seat seat = 0; seat < game.players; ++seat) record.player(seat) = "player " + std::to_string(seat);
    const std::string pgn = records::record_text(record, records::RecordFormat::kPgn);
    EXPECT_TRUE(records::RecordReader(records::Input::Bytes{pgn}, "a.pgn").next() == record) << pgn;
  }
}

std::uint64_t naive_perft(const NaiveGame& game, int depth) {
  if (depth == 0 || game.is_over()) return 1;
  auto options = game.options(game.mover);
  if (options.empty()) options.emplace_back();
  std::uint64_t leaves = 0;
  for (const auto& option : options) {
    NaiveGame next = game;
    next.play(option);
    leaves += naive_perft(next, depth - 1);
  }
  return leaves;
}

TEST_P(Conformance, PerftCountsTheNaiveGamesLeaves) {
  const Game& game = GetParam();
  const int depth = game.traits().centre_plies > 0 ? (game.size == 4 ? 10 : 6) : 3;
  EXPECT_EQ(perft(Position(game), depth, 2), naive_perft(NaiveGame(game), depth));
}

INSTANTIATE_TEST_SUITE_P(EveryGame, Conformance, ::testing::ValuesIn(every_game()));

}  // namespace
}  // namespace outflank::inline rules
