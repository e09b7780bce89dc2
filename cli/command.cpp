#include "cli/command.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <filesystem>

#include "cli/program.h"
#include "common/error.h"
#include "common/files.h"
#include "common/system.h"
#include "records/other_game.h"

namespace outflank::cli {

template <class Value>
void Arguments::optional(const std::string& name, Value& field, const std::string& help) {
  CLI::Option* const option = app_.add_option(name, field, help);
  if constexpr (std::is_arithmetic_v<Value>) option->capture_default_str();
}

template <class Value>
void Arguments::required(const std::string& name, Value& field, const std::string& help) {
  app_.add_option(name, field, help)->required();
}

template void Arguments::optional(const std::string&, int&, const std::string&);
template void Arguments::optional(const std::string&, std::uint64_t&, const std::string&);
template void Arguments::optional(const std::string&, double&, const std::string&);
template void Arguments::optional(const std::string&, std::string&, const std::string&);
template void Arguments::optional(const std::string&, std::vector<std::string>&, const std::string&);
template void Arguments::required(const std::string&, int&, const std::string&);
template void Arguments::required(const std::string&, std::uint64_t&, const std::string&);
template void Arguments::required(const std::string&, double&, const std::string&);
template void Arguments::required(const std::string&, std::string&, const std::string&);
template void Arguments::required(const std::string&, std::vector<std::string>&, const std::string&);

void Arguments::bounded(const std::string& name, int& field, int low, int high, const std::string& help) {
  app_.add_option(name, field, help)->check(CLI::Range(low, high))->capture_default_str();
}

void Arguments::flag(const std::string& name, bool& field, const std::string& help) {
  app_.add_flag(name, field, help);
}

void Arguments::repeated(const std::string& name, std::vector<std::string>& field, const std::string& help) {
  app_.add_option(name, field, help)->allow_extra_args(false);
}

Arguments Arguments::action(const std::string& name, const std::string& help, std::string& chosen) {
  CLI::App* const action = app_.require_subcommand(1)->add_subcommand(name, help);
  action->preparse_callback([name, &chosen](std::size_t /*words*/) { chosen = name; });
  return Arguments(*action);
}

void Arguments::accept_anything() { app_.allow_extras(); }

namespace {

int fail(std::string_view message, int status) {
  std::fflush(stdout);
  // fmt::print would throw if the pipe is closed.
  std::fputs(fmt::format("outflank: {}\n", message).c_str(), stderr);
  return status;
}

// Whether a word is KEY=VALUE, and not a player with options or the name of a file.
bool is_assignment(const std::string& word) {
  const std::size_t end = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.");
  std::error_code ignored;
  return end > 0 && end < word.size() && word[end] == '=' && !std::filesystem::exists(word, ignored);
}

// The arguments as CLI11 takes them, last first, with `--set a=1 b=2` written out as `--set a=1 --set b=2`.
// CLI11's own lists would also swallow a CONFIG or a PLAYER that follows.
std::vector<std::string> words_to_parse(int argc, char** argv) {
  std::vector<std::string> words;
  for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
    if (words.size() >= 2 && words[words.size() - 2] == "--set" && is_assignment(word))
      words.emplace_back("--set");
    words.push_back(word);
  }
  std::ranges::reverse(words);
  return words;
}

// CLI11 would wrap these lines as prose if they were its footer.
void print_examples(const NamedCommand& named) {
  fmt::print("\nExample{}:\n", named.examples.size() > 1 ? "s" : "");
  for (const std::string& example : named.examples) fmt::print("  outflank {} {}\n", named.name, example);
}

}  // namespace

int run_program(const std::vector<NamedCommand>& commands, std::string (*version)(), int argc, char** argv) {
  prepare_standard_streams();
  remove_partial_files_on_signals();
  CLI::App app("Outflank trains Othello players by self-play, measures them and exports them.", "outflank");
  app.set_version_flag("--version", std::function(version), "Print the version and the libraries in use");
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // or there /games/a.pgn would be a flag
  for (const NamedCommand& named : commands) {
    Arguments arguments(*app.add_subcommand(named.name, named.summary));
    named.command->declare(arguments);
  }
  const auto find_chosen = [&] {
    return std::ranges::find_if(commands,
                                [&](const NamedCommand& named) { return app.got_subcommand(named.name); });
  };
  try {
    app.parse(words_to_parse(argc, argv));
    const auto chosen = find_chosen();
    if (chosen == commands.end()) return fail("name a command; --help lists them", 2);
    const int status = chosen->command->run();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      return fail("cannot write to standard output", 1);
    return status;
  } catch (const CLI::CallForHelp& request) {
    app.exit(request);
    const auto chosen = find_chosen();
    print_examples(chosen != commands.end() ? *chosen : commands.front());
    return 0;
  } catch (const CLI::Success& request) {  // --version
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return fail(fmt::format("{} (see --help)", error.what()), 2);
  } catch (const records::OtherGameError& error) {
    return fail(fmt::format("{}; for that, give --{}", error.what(), error.setting()), 2);
  } catch (const InputError& error) {
    return fail(error.what(), 2);
  } catch (const std::exception& error) {
    const std::string_view message = error.what();
    return fail(message.substr(0, message.find("\nException raised from")), 1);  // LibTorch appends its stack
  }
}

}  // namespace outflank::cli
