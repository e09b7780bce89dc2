// Files, locks, processes and a container's limits.

#include "common/system.h"

#include <gmock/gmock.h>

#include <optional>

#include "common/files.h"
#include "common/system/control_groups.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace outflank::inline common {
namespace {

TEST(AtomicFile, ChangesNothingUntilItIsCommitted) {
  const testing::TempDir folder;
  write_file(folder / "file", "old");
  AtomicFile(folder / "file").stream() << "new";
  EXPECT_EQ(read_file(folder / "file"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  EXPECT_THAT(testing::input_error([&] { write_file(folder / "no/file", ""); }),
              ::testing::HasSubstr("No such file"));
}

TEST(AtomicFile, OfALiveProcessIsNotAbandoned) {
  const testing::TempDir folder;
  int other = 1;
  while (other == own_process_id() || !process_exists(other)) ASSERT_LT(++other, 100'000);
  const std::string live = "a.onnx." + std::to_string(other) + ".partial";
  const std::string dead = "a.onnx.2000000000.partial";
  for (const std::string& name : {live, dead, {"notes.partial"}}) write_file(folder / name, "");
  remove_abandoned_files(folder.path());
  EXPECT_TRUE(std::filesystem::exists(folder / live));
  EXPECT_TRUE(std::filesystem::exists(folder / "notes.partial"));
  EXPECT_FALSE(std::filesystem::exists(folder / dead));
}

TEST(PathLock, HasOneHolderAtATime) {
  const testing::TempDir folder;
  write_file(folder / "file", "");
  for (const std::filesystem::path& path : {folder.path(), folder / "file"}) {
    std::optional<PathLock> first(path);
    const PathLock second(path);
    EXPECT_TRUE(first->acquire());
    EXPECT_FALSE(second.acquire());
    first.reset();
    EXPECT_TRUE(second.acquire());
  }
}

TEST(ByteReader, GivesAFilesBytesAndThenItsEnd) {
  const testing::TempDir folder;
  write_file(folder / "file", "a\r\n\x1a!");
  ByteReader reader(folder / "file");
  EXPECT_TRUE(reader.is_file());
  EXPECT_EQ(reader.read(1), "a\r\n\x1a!");
  EXPECT_EQ(reader.read(1), "");
  EXPECT_THAT(testing::input_error([&] { ByteReader(folder / "none"); }), ::testing::HasSubstr("none"));
}

TEST(Charsets, AreConvertedOrRefused) {
  using namespace std::string_view_literals;
  EXPECT_EQ(convert_to_utf8("Andr\xe9 \x96", "WINDOWS-1252"), "André –");
  EXPECT_EQ(convert_to_utf8("\x88\xd7\x88\xe4", "cp932"), "為井");
  EXPECT_EQ(convert_to_utf8("\xb3", "iso-8859-2"), "ł");
  EXPECT_EQ(convert_to_utf8("\xff\xfez\0\x3d\xd8\0\xde"sv, "UTF-16"), "z😀");
  EXPECT_EQ(convert_to_utf8("\0\0\xfe\xff\0\0\0z"sv, "UTF-32"), "z");
  EXPECT_EQ(convert_to_utf8("\xff\xfez", "UTF-16"), std::nullopt);
  EXPECT_EQ(convert_to_utf8("z\x88", "cp932"), std::nullopt);
  EXPECT_THAT(testing::input_error([] { convert_to_utf8("z", "klingon"); }), ::testing::HasSubstr("klingon"));
}

TEST(ControlGroups, GiveTheTightestLimitOfAGroupAndItsAncestors) {
  const testing::TempDir root;
  for (const char* const folder : {"a/b", "cpu/old", "memory/old"})
    std::filesystem::create_directories(root / folder);
  write_file(root / "a/cpu.max", "150000 100000\n");
  write_file(root / "a/b/cpu.max", "max 100000\n");
  write_file(root / "a/memory.max", "2000\n");
  write_file(root / "a/b/memory.max", "max\n");
  write_file(root / "cpu/old/cpu.cfs_quota_us", "300000\n");
  write_file(root / "cpu/old/cpu.cfs_period_us", "100000\n");
  write_file(root / "memory/old/memory.limit_in_bytes", "3000\n");

  EXPECT_EQ(cpu_quota(root.path(), "/a/b"), 1.5);
  EXPECT_EQ(cpu_quota(root.path(), "/old"), 3);
  EXPECT_EQ(cpu_quota(root.path(), "/"), std::nullopt);
  EXPECT_EQ(memory_limit(root.path(), "/a/b"), 2000);
  EXPECT_EQ(memory_limit(root.path(), "/old"), 3000);
  EXPECT_EQ(memory_limit(root.path(), "/"), std::nullopt);
  EXPECT_GT(resident_bytes(), 1e5);
  EXPECT_GT(available_bytes(), resident_bytes());
}

}  // namespace
}  // namespace outflank::inline common
