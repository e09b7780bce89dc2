// Properties of seeded random games, on every board size.

#include "common/random.h"
#include "records/writer.h"
#include "rules/game.h"
#include "tests/records/support.h"

namespace outflank::records {
namespace {

std::string awkward_name(Random& random) {
  static constexpr std::array kPieces = {"a",  "Z", " ", "[", "]", "\"", "\\", "(;",
                                         ";)", "{", "%", "#", "é", "村", "\"]"};
  std::string name;
  for (auto count = random.below(7); count > 0; --count) name += kPieces[random.below(kPieces.size())];
  return name;
}

// Half of them are played to the end.
Record random_game(Random& random, const Position& start) {
  Record record{start};
  Position position = start;
  auto discs = random.below(2 * start.empties() + 1);
  for (; discs > 0 && !position.is_over(); --discs) {
    if (position.must_pass()) position.play(record.moves.emplace_back(kPass));
    const std::vector<Move> legal = position.legal_moves();
    position.play(record.moves.emplace_back(legal[random.below(legal.size())]));
  }
  return record;
}

Record random_record(Random& random, int size) {
  const Position start = random.below(2) == 0 ? Position(size) : random_game(random, Position(size)).end();
  Record record = random_game(random, start);
  for (std::string* text : {&record.black, &record.white, &record.event, &record.date})
    *text = awkward_name(random);
  if (!record.end().is_over()) {
    const int squares = size * size;
    const int margin = static_cast<int>(random.below(2 * squares - 1)) - squares + 1;
    const std::array<std::optional<Verdict>, 4> verdicts = {
        std::nullopt, Verdict{margin}, Verdict::win_for(kBlack, Verdict::Reason::kResigned),
        Verdict::win_for(kWhite, Verdict::Reason::kTimedOut)};
    record.verdict = verdicts[random.below(verdicts.size())];
  }
  return record;
}

std::string text_of(const std::vector<Record>& records, const std::string& name) {
  std::string text;
  for (const Record& record : records) text += record_text(record, *format_of_name(name));
  return text;
}

TEST(RoundTrip, TaggedFormatsKeepEverything) {
  for (int size = kMinSize; size <= kMaxSize; size += 2) {
    Random random(size);
    std::vector<Record> records(60);
    for (Record& record : records) record = random_record(random, size);
    for (const char* const name : {"a.ggf", "a.sgf", "a.pgn"}) {
      const std::string text = text_of(records, name);
      EXPECT_EQ(read_as(name, text), records) << name << size;
      EXPECT_EQ(read_as("unnamed", text), records) << name << size;
    }
  }
}

TEST(RoundTrip, TranscriptsKeepTheMoves) {
  for (int size = kMinSize; size <= kMaxSize; size += 2) {
    Random random(size);
    std::vector<Record> records(60, Record{Position(size)});
    for (std::size_t i = 1; i < records.size(); ++i) records[i] = random_game(random, Position(size));
    EXPECT_EQ(read_as("a.txt", text_of(records, "a.txt"), size), records) << size;
  }
}

TEST(RoundTrip, PositionsReadBackFromObf) {
  Random random(1);
  for (int i = 0; i < 70; ++i) {
    const Record record{random_game(random, Position(kMinSize + 2 * (i % 7))).end()};
    const std::string line = record.start.cells() + (record.start.to_move() == kBlack ? " X;" : " O;");
    EXPECT_THAT(read_as("unnamed", line), ElementsAre(record));
  }
}

TEST(RoundTrip, ATranscriptFromASetUpStartFollowsItsBoard) {
  Random random(3);
  for (int i = 0; i < 20; ++i) {
    const Record record = random_game(random, game_of("f5d6c3").end());
    EXPECT_THAT(read_as("a.txt", record_text(record, RecordFormat::kTranscript)), ElementsAre(record));
  }
}

TEST(RoundTrip, NoCutLosesAMoveSilently) {
  Random random(2);
  for (int i = 0; i < 4; ++i) {
    const Record record = random_record(random, 6);
    for (const char* const name : {"a.ggf", "a.sgf", "a.pgn"}) {
      const std::string text = text_of({record}, name);
      for (std::size_t length = 1; length < text.size(); ++length) {
        const std::string cut = text.substr(0, length);
        if (refusal(name, cut).starts_with(std::string(name) + ": game 1, ply ")) continue;
        EXPECT_EQ(read_as(name, cut).at(0).moves, record.moves) << cut;
      }
    }
  }
}

}  // namespace
}  // namespace outflank::records
