#include <fmt/core.h>

#include "tests/support/errors.h"
#include "tests/training/tiny_run.h"
#include "training/config/config_file.h"

namespace outflank::training {
namespace {

std::string resolved(const std::string& text) {
  const testing::TempDir folder;
  write_file(folder / "c.yaml", text);
  return load_config(folder / "c.yaml", {}).to_yaml();
}

std::string as_utf16(const std::string& ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

std::string alias_bomb() {
  std::string text = "a0: &a0 {}\n";
  for (int level = 1; level < 7; ++level) {
    text +=
        fmt::format("a{0}: &a{0} {{<<: [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]}}\n",
                    level, level - 1);
  }
  return text;
}

TEST(Config, AsPeopleWriteItMeansTheSameAsACleanOne) {
  const std::string clean =
      "game:\n  size: 6\nlearner:\n  rate: 0.001\nstop:\n  games: 1000000\nsearch:\n  reuse_tree: false\n";
  const std::string rest = "learner.rate: 0.001\nstop.games: 1000000\nsearch.reuse_tree: false\n";
  const std::string expected = resolved(clean);
  ASSERT_NE(expected, resolved(""));
  const std::string windows =
      "game:\r\n  size: 6\r\nlearner:\r\n  rate: 1e-3\r\nstop:\r\n  games: 1e6\r\nsearch:\r\n  reuse_tree: "
      "No\r\n";
  const std::string quoted =
      "game:\r  size: '6'\rlearner:\r  rate: \"0.001\"\rstop:\r  games: 1_000_000\rsearch:\r  reuse_tree: "
      "FALSE";
  const std::string untidy =
      "---\n# caf\xE9\ngame: {size: 6.0, variant: Othello}\t# a tab\nmodel:\nreplay: {}\n\t\ndevice: Auto\n" +
      rest + "...\n";
  const std::string merged =
      "small: &small\n  size: 4\n  variant: othello\ngame:\n  <<: *small\n  size: 6\n" + rest;
  const std::string json =
      R"({"game": {"size": 6}, "learner": {"rate": 1.0E-3}, "stop": {"games": 1e+6}, "search": {"reuse_tree": false}})";
  for (const std::string& text :
       {expected, "\xEF\xBB\xBF" + clean, as_utf16(clean, false), as_utf16(clean, true), windows, quoted,
        untidy, merged, "six: &six 6\ngame.size: *six\n" + rest, json}) {
    EXPECT_EQ(resolved(text), expected) << text;
  }
}

TEST(Config, TakesAListOfSquaresInEitherForm) {
  const std::string royal = "game:\n  variant: Royal\n  players: 2\n  opening:";
  EXPECT_THAT(resolved(royal + " [A1, b2, c3, d4]"), HasSubstr("opening: 'a1 b2 c3 d4'"));
  EXPECT_EQ(resolved(royal + "\n  - a1\n  - b2\n  - c3\n  - d4"), resolved(royal + " a1 b2 c3 d4"));
}

TEST(Config, TakesAListOfFilesWhateverTheirNames) {
  RunConfig config;
  config.data.files = {"Tamenori, H.pgn", "[1980] \"open\".wtb"};
  EXPECT_EQ(resolved(config.to_yaml()), config.to_yaml());
  EXPECT_EQ(resolved("data:\n  files:\n    - Tamenori, H.pgn\n    - '[1980] \"open\".wtb'\n"),
            resolved("data.files: '\"Tamenori, H.pgn\", \"[1980] \\\"open\\\".wtb\"'"));
  EXPECT_EQ(resolved("data.files: a.wtb"), resolved("data.files: [a.wtb]"));
}

TEST(Config, KeepsAPathAsItWasWritten) {
  RunConfig config;
  config.start_from = "Zoë's runs/#1: [best]";
  EXPECT_EQ(resolved(config.to_yaml()), config.to_yaml());
}

TEST(Config, MistakesAreNamedWithTheirLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"stop:\n\tgames: 5\n", ":2: YAML is indented with spaces, and this line has a tab"},
           {"stop:\n\xC2\xA0 games: 5\n", ":2: this line has a no-break space"},
           {"seed:\xC2\xA0 5\n", ":1: this line has a no-break space"},
           {"seed: 1\n\nseed: 2\n", ":3: seed is set twice, first on line 1"},
           {"stop:\n  games: 5\nstop:\n  seconds: 5\n", ":3: stop is set twice"},
           {"stop:\n  games: 5\nstop.games: 6\n", ":3: stop.games is set twice"},
           {"learner:\n  rate: 0,001\n",
            ":2: learner.rate must be a number from 0 to 1, not '0,001'; write numbers without commas"},
           {"learner:\n  rate: .nan\n", ":2: learner.rate must be a number"},
           {"learner:\n  rate: nan\n", ":2: learner.rate must be a number"},
           {"stop:\n  games: -5\n", ":2: stop.games must be a whole number from 0"},
           {"stop:\n  games: 2.5\n", ":2: stop.games must be a whole number"},
           {"stop:\n  games: [5]\n", ":2: stop.games must be a whole number"},
           {"stop:\n  games:\n", ":2: stop.games must be a whole number"},
           {"stop: 5\n", ":1: stop is a section"},
           {"seed: 1\nstpo:\n  games: 5\n", ":2: unknown key 'stpo.games'; did you mean 'stop.games'?"},
           {"games: 5\n", ":1: unknown key 'games'; did you mean"},
           {"sed: &unused 5\n", ":1: unknown key 'sed'; did you mean 'seed'?"},
           {"seed = 5\n", ":1: expected lines of the form 'key: value'"},
           {"seed: [\n", "not valid YAML"},
           {",", "not valid YAML"},
           {"stop: &a {<<: *a}\n", ":1: an alias lies inside its own anchor"},
           {std::string("seed: 1\n\0\1", 10), ":2: this is not a text file"}}) {
    EXPECT_THAT(testing::input_error([&, &own = text] { resolved(own); }), HasSubstr(message));
  }
}

TEST(Config, ABadOneIsRefusedBeforeAnyDirectoryIsMade) {
  const testing::TempDir folder;
  const fs::path file = folder / "ma cönfig.yaml";
  const auto train = [&](const std::string& text) {
    write_file(file, text);
    return testing::Background({"train", file, "--run-dir", folder / "new/run"}, {{"LC_ALL", "de_DE.UTF-8"}})
        .finish();
  };
  expect_refusal(
      train("search:\n  simulatons: 8\n"),
      HasSubstr(file.string() + ":2: unknown key 'search.simulatons'; did you mean 'search.simulations'?"));
  expect_refusal(train("learner.rate: 0.5\ngame.size: 7\n"),
                 HasSubstr(":2: game.size must be an even number"));
  expect_refusal(train("start_from: /no/such/model.safetensors\n"),
                 HasSubstr("start_from: cannot read /no/such/model.safetensors"));
  expect_refusal(
      train(
          "threads: 1024\nsearch.simulations: 1e5\nselfplay: {batch_size: 65536, games_per_thread: 65536}\n"),
      AllOf(HasSubstr("GB of memory"), HasSubstr("lower search.simulations")));
  expect_refusal(testing::run_outflank({"train", folder / "none.yaml", "--run-dir", folder / "new/run"}),
                 HasSubstr("none.yaml: No such file"));
  EXPECT_FALSE(fs::exists(folder / "new"));
}

TEST(Config, PastALimitIsRefusedWithLittleMemory) {
  const testing::TempDir folder;
  const auto check = [&](const std::string& text) {
    write_file(folder / "c.yaml", text);
    testing::Background program({"train", folder / "c.yaml", "--dry-run"});
    const testing::ProgramResult outcome = program.finish();
    return std::pair(outcome, program.peak_megabytes());
  };
  const auto [plain, start_up] = check("seed: 5\n");
  EXPECT_EQ(plain.out, resolved("seed: 5\n"));
  for (const auto& [text, limit] : {std::pair(alias_bomb(), "10000 keys and values"),
                                    {"seed: " + std::string(60'000, '['), "16 levels"},
                                    {std::string(10'000'000, '#'), "64 KiB"}}) {
    const auto [outcome, megabytes] = check(text);
    expect_refusal(outcome, HasSubstr(std::string("past the limit of ") + limit));
    EXPECT_LT(megabytes, start_up + 200);
  }
}

TEST(Config, SetTakesSeveralAssignmentsAndLeavesTheConfigThatFollows) {
  const testing::ProgramResult outcome = testing::run_outflank(
      {"train", "--set", "seed=5", "stop.games=7", "game.size=6", "quick", "--dry-run"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("seed: 5\n"), HasSubstr(" games: 7\n"), HasSubstr(" size: 6\n")));
}

TEST(Config, EveryShippedOneLoads) {
  const auto configs = files_in(OUTFLANK_SOURCE_DIR "/configs");
  ASSERT_TRUE(configs.contains("quick.yaml"));
  for (const auto& [name, text] : configs) EXPECT_EQ(resolved(resolved(text)), resolved(text)) << name;
}

std::string reference_tables() {
  constexpr const char* kHead = "\n| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n";
  RunConfig config;
  const Settings settings = config.settings();
  std::string text = kHead;
  std::string open_section;
  for (const Settings::Entry& entry : settings.entries()) {
    const std::string section = entry.key.substr(0, entry.key.find('.') + 1);
    if (section != open_section)
      text += fmt::format("\n### {}\n{}", section.substr(0, section.size() - 1), kHead);
    open_section = section;
    text += fmt::format("| `{}` | {} | {} | {} |\n", entry.key, entry.get().empty() ? "none" : entry.get(),
                        entry.allowed, entry.help);
  }
  return text;
}

TEST(Config, ReferenceIsCurrent) {
  const fs::path page = OUTFLANK_SOURCE_DIR "/docs/config.md";
  const std::string text = read_file(page);
  const std::string mark = "<!-- generated from here on -->\n";
  ASSERT_THAT(text, HasSubstr(mark));
  const std::string current = text.substr(0, text.find(mark)) + mark + reference_tables();
  if (std::getenv("OUTFLANK_UPDATE") != nullptr) write_file(page, current);
  EXPECT_EQ(read_file(page), current) << "run: OUTFLANK_UPDATE=1 scripts/test -R Config.ReferenceIsCurrent";
}

}  // namespace
}  // namespace outflank::training
