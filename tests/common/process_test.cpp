#include <gmock/gmock.h>

#include <thread>

#include "common/files.h"
#include "common/system.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace outflank::inline common {
namespace {

Invocation shell(const std::string& script) { return Invocation::find({"sh", "-c", script}); }

TEST(ChildProcess, TakesMoreInputThanAPipeHoldsWithoutBlockingUs) {
  ChildProcess child(shell("cat"));
  const std::string text = std::string(500'000, 'x') + "end";
  child.write(text);
  std::string echo;
  while (echo.size() < text.size()) echo += child.read(10).out;
  EXPECT_EQ(echo, text);
  child.close_input();
  EXPECT_EQ(child.wait().status, 0);
}

TEST(ChildProcess, SeesTheEndOfItsInputWhileALaterChildRuns) {
  ChildProcess first(shell("cat; exit 7"));
  const ChildProcess second(shell("cat"));
  first.close_input();
  EXPECT_EQ(first.wait().status, 7);
  first.write("to the dead");
}

TEST(ChildProcess, WritingToOneThatHasEndedDoesNoHarm) {
  ChildProcess child(shell("echo last words >&2; kill -KILL $$"));
  EXPECT_THAT(child.wait().signal, ::testing::StartsWith("9 ("));
  child.write("anyone there?\n");
  EXPECT_EQ(child.read(10).err, "last words\n");
}

TEST(ChildProcess, WithALogItReplacesThatAndCanBeAskedToStop) {
  const testing::TempDir folder;
  write_file(folder / "log", "what an earlier run wrote, at some length");
  ChildProcess child(shell("trap 'echo saved >&2; exit 3' TERM; echo ready; sleep 600 & wait"),
                     folder / "log");
  while (read_file(folder / "log") != "ready\n") std::this_thread::yield();
  EXPECT_FALSE(child.ending());
  child.ask_to_stop();
  EXPECT_EQ(child.wait().status, 3);
  EXPECT_EQ(read_file(folder / "log"), "ready\nsaved\n");
}

TEST(ChildProcess, AFileThatCannotRunIsAnError) {
  const testing::TempDir folder;
  write_file(folder / "junk", "\x01\x02");
  EXPECT_THAT(testing::input_error([&] { Invocation::find({"junk"}, folder.path()); }),
              ::testing::HasSubstr("no program 'junk'"));
  std::filesystem::permissions(folder / "junk", std::filesystem::perms::owner_all);
  EXPECT_THROW(ChildProcess(Invocation::find({"junk"}, folder.path())), std::system_error);
}

}  // namespace
}  // namespace outflank::inline common
