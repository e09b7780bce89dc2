#include "web/page.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <zlib.h>

#include <cstdlib>
#include <random>

#include "alphabeta/search/searcher.h"
#include "common/error.h"
#include "common/files.h"
#include "common/settings.h"
#include "model/weights.h"
#include "web/game_json.h"

extern char** environ;

namespace outflank::web {
namespace {

namespace fs = std::filesystem;

constexpr int kFirstSkill = 3;  // for someone who knows the rules and no more

// Returns 0 if the program cannot be started.
pid_t start_program(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  return posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0 ? child : 0;
}

// The page without its model. An installed program has it beside itself; a checkout builds it on demand.
std::string blank_page() {
  std::error_code ignored;
  const fs::path program = fs::read_symlink("/proc/self/exe", ignored);
  const fs::path installed = program.parent_path().parent_path() / "share/outflank/page.html";
  if (fs::exists(installed)) return read_file(installed);

  const fs::path checkout = OUTFLANK_SOURCE_DIR;
  const pid_t builder = start_program({checkout / "scripts/web"});
  if (builder == 0) {
    throw std::runtime_error(
        fmt::format("{} is missing: this copy was installed without the browser's engine; see docs/web.md",
                    installed.string()));
  }
  if (int status = 0; waitpid(builder, &status, 0) < 0 || status != 0) {
    throw std::runtime_error("the browser's engine could not be built");
  }
  return read_file(checkout / "build/web/page.html");
}

// In the format that browsers call "deflate".
std::string compressed(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  const auto* source = reinterpret_cast<const Bytef*>(bytes.data());
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, source, bytes.size()) != Z_OK)
    throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

// RFC 4648, without the padding, which browsers do not need.
std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned bits = 0;
  int count = 0;
  for (const unsigned char byte : bytes) {
    bits = bits << 8 | byte;
    for (count += 8; count >= 6; count -= 6) text += kDigits[bits >> (count - 6) & 63];
  }
  if (count > 0) text += kDigits[bits << (6 - count) & 63];
  return text;
}

// Only a "<" can end a script element, and in JSON one can only stand in a string, where it has an escape.
std::string script_text(const Json& json) {
  std::string text;
  for (const char c : json_text(json))
    text += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  return text;
}

// `PageData` in app/session.ts.
Json page_data(Game game, const std::optional<PageStart>& asked) {
  const auto checked_json = [&](const records::Record& record) {
    if (record.start.game() == game) return game_to_json(record);
    throw InputError(fmt::format("the model plays {}, not {}", game.name(), record.start.game().name()));
  };
  const PageStart start = asked.value_or(PageStart{});
  Settings settings;
  game.declare(settings);
  Json data = {{"id", asked ? std::to_string(std::random_device()()) : game.name()},
               {"game", settings.values()},
               {"review", Json::array()}};
  data["play"] = {{"game", checked_json(start.opening.value_or(records::Record{Position(game)}))},
                  {"human", side_name(start.human)},
                  {"level", start.skill.value_or(kFirstSkill)}};
  if (start.seed) data["play"]["seed"] = static_cast<std::uint32_t>(*start.seed);
  for (const records::Record& record : start.review) data["review"].push_back(checked_json(record));
  return data;
}

}  // namespace

void write_page(const fs::path& path, const model::Model& model, const std::optional<PageStart>& start) {
  if (!alphabeta::Searcher::serves(model)) {
    throw InputError(
        "the page runs only pattern networks of Othello and Reversi, and this model is not one; "
        "`outflank play` and `outflank analyze` take it in the terminal");
  }
  const std::string data = script_text(page_data(model.game, start));
  {
    const AtomicFile probe(path);
  }  // a wrong path is refused before the engine takes minutes to build
  std::string page = blank_page();
  // From the back, so that the second search never meets what the first put in.
  const auto fill = [&](std::string_view mark, const std::string& text) {
    page.replace(page.find(mark), mark.size(), text);
  };
  fill("{{model}}", base64(compressed(model.weights->quantised_file().serialise())));
  fill(R"("{{data}}")", data);
  write_file(path, page);
}

void open_in_browser(const fs::path& path) {
  const char* const chosen = std::getenv("BROWSER");
  start_program({chosen != nullptr && *chosen != '\0' ? chosen : "xdg-open", fs::absolute(path)});
}

}  // namespace outflank::web
