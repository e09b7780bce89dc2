#include <gmock/gmock.h>

#include <set>

#include "alphabeta/solver/solver.h"
#include "book/edax.h"
#include "book/growth.h"
#include "book/load.h"
#include "book/starts.h"
#include "common/files.h"
#include "common/tensor_file.h"
#include "records/transcript.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace outflank::book {
namespace {

using ::testing::HasSubstr;

records::Record line_of(std::string_view transcript) { return records::parse_transcript(transcript, 8); }
Move square(std::string_view name) { return parse_move(name, 8).value(); }

double disc_lead(const Position& position) {
  return position.discs(position.to_move()) - position.discs(other(position.to_move()));
}

// A poor search, which looks one ply ahead and counts discs.
std::vector<ValuedMove> count_discs(const records::Record& line, int /*thread*/) {
  const Position position = line.end();
  std::vector<ValuedMove> moves;
  for (const Move move : position.legal_moves()) {
    const Position next = position.after(move);
    moves.push_back(
        {move, {next.is_over() ? next.margin(position.to_move()) : -disc_lead(next), next.is_over()}, 1});
  }
  return moves;
}

Book grown(const Game& game, std::size_t positions, int threads = 1) {
  Book book(game);
  grow(book, {.positions = positions, .threads = threads}, count_discs);
  return book;
}

// Calls `check` for each position that the book has searched.
void for_each_position(const Book& book, const std::function<void(const Position&)>& check) {
  std::set<Position> seen;
  const std::function<void(const Position&)> visit = [&](const Position& position) {
    if (position.must_pass()) visit(position.after(kPass));
    if (!book.values.has(position) || !seen.insert(position.canonical()).second) return;
    check(position);
    for (const Move move : position.legal_moves()) visit(position.after(move));
  };
  visit(Position(book.game));
}

TEST(Growth, ProvesASmallGameWithNoSolver) {
  for (const Game& game : {Game::othello(4), Game::reversi(4)}) {
    Book book(game);
    while (!book.values.value(Position(game)).value_or(Value()).exact)
      grow(book, {.positions = 2 * book.values.positions() + 100}, count_discs);
    EXPECT_EQ(book.values.value(Position(game))->discs, alphabeta::Solver().score(Position(game)))
        << game.name();
  }
  EXPECT_EQ(grown(Game::othello(4), SIZE_MAX).values.value(Position(4))->discs, -10);
}

TEST(Growth, BacksValuesUpThroughTranspositionsAndSymmetriesInEveryGameForTwo) {
  for (const Game& game : {Game::othello(8), Game::othello(10), Game::reversi(6), Game::royal(2)}) {
    const Book book = grown(game, 150, 2);
    EXPECT_EQ(book.values.positions(), 150);
    int links = 0;
    for_each_position(book, [&](const Position& position) {
      const Position turned = position.transformed(5);
      const std::vector<ValuedMove> moves = book.values.moves(turned);
      ASSERT_EQ(moves.size(), turned.legal_moves().size());
      for (const ValuedMove& move : moves) {
        const std::optional<Value> reply = book.values.value(turned.after(move.move));
        EXPECT_EQ(move.value.discs, -(reply ? reply->discs : disc_lead(turned.after(move.move))));
        links += reply ? 1 : 0;
      }
    });
    EXPECT_GE(links, 149) << game.name();
  }
  EXPECT_THAT(testing::input_error([] { Book(Game::royal(3)); }), HasSubstr("two players"));
}

std::vector<ValuedMove> only_the_first_move_is_good(const records::Record& line, int /*thread*/) {
  std::vector<ValuedMove> moves;
  for (const Move move : line.end().legal_moves()) moves.push_back({move, {moves.empty() ? 0.0 : -60.0}});
  return moves;
}

TEST(Growth, FollowsGoodLinesFurtherThanBadOnes) {
  Book book(Game::othello(8));
  grow(book, {.positions = 12}, only_the_first_move_is_good);
  EXPECT_EQ(book.values.best_line(Position(8)).size(), 12);
}

TEST(Growth, ANarrowBookStillAnswersBadFirstMoves) {
  Book book(Game::othello(8));
  grow(book, {.positions = 30, .ply_cost = 0.01}, only_the_first_move_is_good);
  const auto has = [&](const char* opening) { return book.values.has(line_of(opening).end()); };
  EXPECT_GT(has("f5f6") + has("f5d6") + has("f5f4"), 1);
}

TEST(GameCounts, CountMovesAndNotThePositionsThatTheyReach) {
  Book book(Game::othello(8));
  records::Record won = line_of("f5f6e6f4");
  won.verdict = records::Verdict::win_for(kWhite);
  for (const records::Record& game : {won, won, line_of("d3c3c4"), line_of("c4c3d3"), line_of("f5d6")})
    EXPECT_TRUE(book.counts.add(game));
  const Tally first = book.counts.tally(Position(8), square("e6"));
  EXPECT_EQ(std::tuple(first.games, first.wins, first.losses), std::tuple(5, 0, 2));
  const Tally diagonal = book.counts.tally(line_of("f5").end(), square("f6"));
  EXPECT_EQ(std::tuple(diagonal.games, diagonal.wins, diagonal.score()), std::tuple(4, 2, 1.0));

  // These two end in the same position.
  ASSERT_EQ(line_of("f5d6c3d3c4").end(), line_of("f5d6c4d3c3").end());
  book.counts.add(line_of("f5d6c3d3c4"));
  EXPECT_EQ(book.counts.tally(line_of("f5d6c3d3").end(), square("c4")).games, 1);
  EXPECT_EQ(book.counts.tally(line_of("f5d6c4d3").end(), square("c3")).games, 0);
}

TEST(Names, BelongToPositionsAndLastUntilTheNext) {
  const Names names = Names::traditional(Game::othello(8));
  EXPECT_EQ(names.size(), 51);  // so every line is legal, and no two are the same
  EXPECT_EQ(names.of(line_of("c4e3f6e6f5")), "Tiger");
  EXPECT_EQ(names.of(line_of("f5d6c4d3c3b5")), "Tiger");
  EXPECT_EQ(names.of(line_of("f5d6c5f4e3c6d3f6e6d7")), "Rose");
  EXPECT_EQ(names.of(line_of("f5")), "");
  EXPECT_EQ(Names::traditional(Game::othello(6)).size(), 0);
}

TEST(BookFile, KeepsEverythingAndRefusesDamage) {
  const testing::TempDir folder;
  Book book = grown(Game::othello(8), 60);
  book.counts.add(line_of("f5d6c3"));
  book.names.add(line_of("f5"), "Zoë's\tstart");
  save_book(book, folder / "a.book");
  Book loaded = load_book(folder / "a.book");
  EXPECT_EQ(loaded.names.of(line_of("d3")), "Zoë's\tstart");
  EXPECT_EQ(loaded.counts.tally(line_of("f5d6").end(), square("c3")).games, 1);
  save_book(loaded, folder / "b.book");
  std::string bytes = read_file(folder / "a.book");
  EXPECT_EQ(read_file(folder / "b.book"), bytes);
  EXPECT_FALSE(loaded.counts.add(line_of("f5d6c3")));
  EXPECT_TRUE(loaded.counts.add(line_of("f5d6c3")));  // an archive that has it twice

  bytes.back() ^= 1;
  write_file(folder / "a.book", bytes);
  EXPECT_THAT(testing::input_error([&] { load_book(folder / "a.book"); }), HasSubstr("checksum"));
  TensorFile().save(folder / "a.book");
  EXPECT_THAT(testing::input_error([&] { load_book(folder / "a.book"); }), HasSubstr("not a usable book"));
}

TEST(BookFile, OpensOneThatWasStored) {
  Book book = load_book(OUTFLANK_SOURCE_DIR "/tests/stored/2/tiger.book");
  EXPECT_EQ(book.values.positions(), 12);
  const BookMove reply = book.moves(line_of("f5").end()).front();
  EXPECT_EQ(reply.move, square("d6"));
  EXPECT_NEAR(reply.value->discs, 1.44, 0.01);
  EXPECT_EQ(reply.tally.games, 1);
  EXPECT_EQ(reply.name, "Perpendicular opening");
  EXPECT_FALSE(book.counts.add(line_of("f5d6c3d3c4f4"))) << "it has counted this game";
}

TEST(BookFile, HasOneWriterAtATime) {
  const testing::TempDir folder;
  {
    const BookLock lock(folder / "a.book");
    EXPECT_THAT(testing::input_error([&] { BookLock(folder / "a.book"); }), HasSubstr("another process"));
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

// The start as Edax 4.6 lays it out, with no links and the leaf d3 at -2, searched at level 21.
std::string edax_start() {
  using namespace std::string_literals;
  return "XADEKOOB\x04\x06"s + std::string(28, '\0') + "\x01\0\0\0"s +
         "\0\0\0\x10\x08\0\0\0\0\0\0\x08\x10\0\0\0"s + std::string(16, '\0') + "\xfe\xff\xfc\xff\0\0"s +
         "\0\x15\xfe\x13"s;
}

TEST(Edax, ReadsItsLayoutAndWritesTheSame) {
  Book book = from_edax(edax_start(), "book.dat");
  const std::vector<ValuedMove> moves = book.values.moves(Position(8));
  ASSERT_EQ(moves.size(), 4);
  EXPECT_EQ(std::tuple(moves[3].value.discs, moves[3].value.exact, moves[3].depth),
            std::tuple(-2, false, 21));
  EXPECT_EQ(to_edax(book).substr(38), edax_start().substr(38));

  const std::string cut = edax_start().substr(0, 70);
  EXPECT_THAT(testing::input_error([&] { from_edax(cut, "book.dat"); }), HasSubstr("cut off"));
  std::string illegal = edax_start();
  illegal.back() = 0;
  EXPECT_THAT(testing::input_error([&] { from_edax(illegal, "book.dat"); }), HasSubstr("impossible"));
  EXPECT_THAT(testing::input_error([] { to_edax(Book(Game::othello(6))); }), HasSubstr("8x8"));
}

TEST(Edax, ABookComesBackWithEveryPositionsValueAndCanBeGrown) {
  const Book book = grown(Game::othello(8), 300);
  Book back = from_edax(to_edax(book), "book.dat");
  EXPECT_EQ(back.values.positions(), 300);
  for_each_position(book, [&](const Position& position) {
    EXPECT_EQ(back.values.value(position).value().discs, book.values.value(position)->discs);
  });
  const auto known_moves = [&] {
    std::size_t count = 0;
    for_each_position(book, [&](const Position& position) { count += back.values.moves(position).size(); });
    return count;
  };
  const std::size_t before = known_moves();
  grow(back, {.positions = 600}, count_discs);
  EXPECT_GT(known_moves(), before);
}

TEST(Starts, AreLevelAndDistinctAndGoOnBeyondTheBook) {
  const Book book = grown(Game::othello(8), 40);
  StartOptions options = {.plies = 5, .within = 1, .count = 100};
  const std::size_t in_book = balanced_starts(book, options).size();
  EXPECT_GT(in_book, 0);
  EXPECT_LT(in_book, 100);

  const auto search = [](const records::Record& line, int) { return disc_lead(line.end()); };
  options.count = in_book + 20;
  const std::vector<records::Record> starts = balanced_starts(book, options, search);
  std::set<Position> ends;
  for (const records::Record& start : starts) {
    EXPECT_EQ(start.moves.size(), 5);
    EXPECT_LE(std::abs(book.value_after(start).value_or(Value{disc_lead(start.end())}).discs), 1);
    ends.insert(start.end().canonical());
  }
  EXPECT_EQ(ends.size(), options.count);
  options.threads = 2;
  EXPECT_EQ(balanced_starts(book, options, search), starts);
  EXPECT_EQ(balanced_starts(book, {.plies = 2, .within = 64, .count = 100}, search).size(), 3);
}

TEST(PretrainedBook, IsSmallAndKnowsTheMainOpenings) {
  EXPECT_LE(std::filesystem::file_size(OUTFLANK_SOURCE_DIR "/models/pretrained.book"), 1'000'000);
  const Book book = load_book("pretrained");
  for (const char* const opening : {"f5f6", "f5d6", "f5f4", "f5d6c3d3c4"})
    EXPECT_TRUE(book.values.has(line_of(opening).end()));
  EXPECT_GT(book.value_after(line_of("f5f4"))->discs, book.value_after(line_of("f5d6"))->discs + 2);
  EXPECT_GE(balanced_starts(book, {.count = 20}).size(), 20);
}

}  // namespace
}  // namespace outflank::book
