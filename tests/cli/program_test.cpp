#include "tests/support/program.h"

#include <gmock/gmock.h>

#include <sstream>

#include "common/text.h"
#include "training/config/shipped_configs.h"

namespace outflank::cli {
namespace {

// The words of each indented line that follows the heading, in either case.
std::vector<std::vector<std::string>> help_section(const std::string& help, const std::string& heading) {
  std::vector<std::vector<std::string>> lines;
  std::istringstream text(help);
  std::string line;
  while (std::getline(text, line) && !lower_case(line).starts_with(heading)) {
  }
  while (std::getline(text, line) && line.starts_with("  ")) {
    if (line[2] != ' ') lines.push_back(words_of(line));
  }
  return lines;
}

TEST(Program, EveryCommandHasExamplesThatParse) {
  const auto commands = help_section(testing::run_outflank({"--help"}).out, "subcommands:");
  ASSERT_GE(commands.size(), 12);
  for (const auto& command : commands) {
    const auto examples = help_section(testing::run_outflank({command[0], "--help"}).out, "example");
    EXPECT_FALSE(examples.empty()) << command[0];
    for (std::vector<std::string> words : examples) {
      ASSERT_EQ(words[1], command[0]);
      words.erase(words.begin());
      words.emplace_back("--surplus");  // surplus arguments are checked last, and named together
      EXPECT_THAT(testing::run_outflank(words).err,
                  ::testing::HasSubstr("argument was not expected: --surplus (see"));
    }
  }
}

TEST(Program, VersionNamesWhatIsInUse) {
  const testing::ProgramResult outcome = testing::run_outflank({"--version"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out,
              ::testing::ContainsRegex(
                  "^outflank [0-9][^\n]*\nLibTorch: [0-9]+\\.[0-9][^\n]*\nVector instructions: [A-Z]"));
}

TEST(ShippedConfigs, AreTheFilesOfTheCheckoutByName) {
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(OUTFLANK_SOURCE_DIR "/configs")) {
    EXPECT_EQ(training::shipped_config(entry.path().stem()), read_file(entry.path()));
    EXPECT_EQ(training::shipped_config(entry.path().filename()), read_file(entry.path()));
    EXPECT_EQ(training::shipped_config(entry.path()), std::nullopt);
    ++files;
  }
  EXPECT_GT(files, 0);
  EXPECT_EQ(words_of(training::shipped_config_names()).size(), files);
}

}  // namespace
}  // namespace outflank::cli
