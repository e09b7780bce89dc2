// Files on disk: encodings, WTHOR with its name lists, and the writer's promises.

#include "tests/support/files.h"

#include <csignal>

#include "records/writer.h"
#include "tests/records/support.h"

namespace outflank::records {
namespace {

using namespace std::string_literals;

template <class Unit>
std::string encoded(const std::basic_string<Unit>& text, bool big_endian) {
  std::string bytes;
  for (const Unit unit : text) {
    for (std::size_t i = 0; i < sizeof unit; ++i) {
      bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof unit - 1 - i : i)));
    }
  }
  return bytes;
}

TEST(Reader, DecodesUnicodeAcrossBlocks) {
  const testing::TempDir folder;
  std::u16string name;
  Record expected = game_of("f5");
  for (int i = 0; i < 20000; ++i) {
    name += u"🙂";
    expected.black += "🙂";
  }
  const std::u16string text = u"[Black \"" + name + u"\"]\r\n1. f5 *\r\n";
  for (const bool big_endian : {false, true}) {
    write_file(folder / "a", encoded(u"\ufeff" + text, big_endian));
    EXPECT_TRUE(read_records(folder / "a") == std::vector{expected});
  }
}

TEST(Reader, TakesMarksAndLineBreaksOfEveryKind) {
  for (const std::string& text : {"\ufefff5\n\ufeffd3\n"s, "f5\rd3\r"s, "f5\r\nd3\x1a"s,
                                  encoded(U"\ufefff5\nd3"s, false), encoded(U"\ufefff5\nd3"s, true)}) {
    EXPECT_THAT(read_as("a.TXT", text), ElementsAre(game_of("f5"), game_of("d3")));
  }
  EXPECT_THAT(refusal("a.txt", encoded(u"\ufefff5\n"s, false) + "d"), HasSubstr("not valid UTF-16"));
  EXPECT_THAT(refusal("a.txt", encoded(u"\ufefff5\n\xdc00z"s, false)), HasSubstr("not valid UTF-16"));
}

TEST(Reader, FindsNothingInAnEmptyFile) {
  for (const char* const name : {"a.txt", "a.obf", "a.ggf", "a.sgf", "a.pgn", "a"}) {
    EXPECT_THAT(read_as(name, ""), IsEmpty());
    EXPECT_THAT(read_as(name, "\ufeff\r\n% nothing\n"), IsEmpty());
  }
}

TEST(Reader, SaysWhyAFileCannotBeRead) {
  const testing::TempDir folder;
  EXPECT_THAT(testing::input_error([&] { read_records(folder / "a.txt"); }),
              HasSubstr("a.txt: No such file"));
  EXPECT_THAT(testing::input_error([&] { read_records(folder.path()); }), HasSubstr("it is a directory"));
  EXPECT_THAT(refusal("a.ggf.bz2", "BZh91AY"), HasSubstr("compressed"));
}

TEST(Reader, StopsWhenInterrupted) {
  Interrupt interrupt;
  RecordReader reader(Input::Bytes{"f5\nd3\n"}, "a.txt");
  reader.stop_on(interrupt);
  EXPECT_EQ(reader.next(), game_of("f5"));
  interrupt.raise(SIGINT);
  EXPECT_EQ(reader.next(), std::nullopt);
}

std::string padded(std::string text, std::size_t length) {
  text.resize(length);
  return text;
}

// One game of 1980 between players 1 and 2, given up as 40-24 after f5 d6.
std::string wthor_file() {
  return "\x14\x01\x01\x01\x01\0\0\0\0\0\xbc\x07\x08\0\x18\0"s +
         padded("\0\0\x01\0\x02\0\x28\x28\x38\x40"s, 68);
}

TEST(Wthor, TakesNamesFromTheListsBesideIt) {
  const testing::TempDir folder;
  write_file(folder / "A.WTB", wthor_file());
  write_file(folder / "WTHOR.JOU",
             padded("\x14\0\0\0\0\0\0\0\x02"s, 16) + padded("A", 20) + padded("Ren\xe9 ", 20));
  write_file(folder / "wthor.trn", padded("\x14\0\0\0\0\0\0\0\x01"s, 16) + padded("Open", 26));
  Record expected = game_of("f5d6");
  expected.date = "1980";
  expected.verdict = Verdict{16};
  EXPECT_THAT(read_as("unnamed", wthor_file()), ElementsAre(expected));
  expected.black = "René";
  expected.event = "Open";
  EXPECT_THAT(read_records(folder / "A.WTB"), ElementsAre(expected));
}

TEST(Wthor, RefusesDamagedFiles) {
  const auto changed = [](std::size_t offset, char byte) { return wthor_file().replace(offset, 1, 1, byte); };
  EXPECT_THAT(refusal("a.wtb", wthor_file().substr(0, 25)), HasSubstr("game 1, ply 2: the file is cut off"));
  EXPECT_THAT(refusal("a.wtb", wthor_file().substr(0, 9)), HasSubstr("cut off inside its header"));
  EXPECT_THAT(refusal("a.wtb", changed(4, 2)), HasSubstr("game 2, ply 1: the file is cut off"));
  EXPECT_THAT(refusal("a.wtb", changed(4, 0)), HasSubstr("goes on after"));
  EXPECT_THAT(refusal("a.wtb", changed(12, 10)), HasSubstr("10x10"));
  EXPECT_THAT(refusal("a.wtb", changed(13, 1)), HasSubstr("puzzles"));
  EXPECT_THAT(refusal("a.wtb", changed(25, 19)), HasSubstr("ply 2: 19 is not a square"));
  EXPECT_THAT(refusal("a.wtb", changed(25, 11)), HasSubstr("ply 2: a1 is not legal"));
  EXPECT_THAT(refusal("a.wtb", changed(27, 33)), HasSubstr("after a gap"));
}

TEST(Writer, LeavesNothingWithoutACommit) {
  const testing::TempDir folder;
  RecordWriter(folder / "a.pgn").write(game_of("f5"));
  for (const char* const name : {"a.wtb", "a.obf", "a"})
    EXPECT_THROW(RecordWriter(folder / name), InputError);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

RecordWriter adder(const std::filesystem::path& archive) {
  return RecordWriter::adding_to(Output(archive, Output::Mode::kAppend), Game());
}

TEST(Writer, AddsToAnArchiveHoweverItEnds) {
  const testing::TempDir folder;
  for (const auto& [name, text] : {std::pair{"a.txt", "1\nf5d6 # mine"},
                                   {"a.pgn", "[Black \"Jos\xe9\"]\r\n1. f5 d6 *"},
                                   {"a.ggf", "(;GM[Othello]B[f5]W[d6];)"},
                                   {"a.sgf", "(;GM[2];B[f5];W[d6])\n"}}) {
    write_file(folder / name, text);
    RecordWriter writer = adder(folder / name);
    writer.write(game_of("d3"));
    EXPECT_EQ(read_file(folder / name), text);
    writer.commit();
    writer.write(game_of("c4"));
    writer.commit();
    EXPECT_TRUE(read_file(folder / name).starts_with(text));
    EXPECT_THAT(read_records(folder / name), ElementsAre(::testing::_, game_of("d3"), game_of("c4"))) << name;
  }
}

TEST(Writer, AddsToNoFileThatCouldNotThenBeRead) {
  const testing::TempDir folder;
  for (const std::string& text :
       {"Dear Bob\n"s, "c2b4\n"s, "[Black \"A\"]\n1. f5 *\n"s, encoded(u"\ufefff5\n"s, false)}) {
    write_file(folder / "a.txt", text);
    EXPECT_THAT(testing::input_error([&] { adder(folder / "a.txt"); }), HasSubstr("cannot add games to"));
  }
  EXPECT_THROW(adder(folder / "no/a.txt"), InputError);
  adder(folder / "new.txt").commit();
  EXPECT_FALSE(std::filesystem::exists(folder / "new.txt"));
}

TEST(Writer, GivesObfTheLastPositionOrTheScoresBestFirst) {
  EXPECT_EQ(record_text(parse_transcript("b1", 4), RecordFormat::kObf), "-X---XX--XO----- O;\n");
  EXPECT_EQ(record_text({.start = Position(4), .scores = {{1, -10}, {4, 0}}}, RecordFormat::kObf),
            "-----OX--XO----- X; A2:+0; B1:-10;\n");
}

TEST(Writer, RefusesWhatTranscriptsCannotHold) {
  const testing::TempDir folder;
  const Position set_up = game_of("f5").end();
  EXPECT_TRUE(RecordWriter(folder / "a.SGF").can_hold(set_up));
  RecordWriter writer(folder / "a.txt");
  EXPECT_FALSE(writer.can_hold(set_up));
  EXPECT_THAT(testing::input_error([&] { writer.write({set_up}); }), HasSubstr("set-up position"));
  writer.write(parse_transcript("C2", 6));
  EXPECT_THAT(testing::input_error([&] { writer.write(game_of("f5")); }), HasSubstr("both 6x6 and 8x8"));
  writer.commit();
  EXPECT_EQ(read_file(folder / "a.txt"), "c2\n");
}

}  // namespace
}  // namespace outflank::records
