#pragma once

#include <cstdlib>
#include <filesystem>
#include <random>
#include <string>

namespace outflank::testing {

// A folder that is removed, with all in it, at the end of a test.
class TempDir {
 public:
  TempDir() {
    do {
      path_ = std::filesystem::temp_directory_path() /
              ("outflank-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(path_));
  }
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

// The folder of public test files, or an empty path if there is none.
inline std::filesystem::path test_data() {
  const char* const folder = std::getenv("OUTFLANK_TEST_DATA");
  return folder == nullptr ? "" : folder;
}

}  // namespace outflank::testing

#define SKIP_WITHOUT_TEST_DATA() \
  if (outflank::testing::test_data().empty()) GTEST_SKIP() << "OUTFLANK_TEST_DATA is not set"
