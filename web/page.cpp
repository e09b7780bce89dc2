#include "web/page.h"

#include <fmt/core.h>
#include <zlib.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cstdlib>
#include <random>

#include "alphabeta/search/searcher.h"
#include "book/pretrained.h"
#include "common/error.h"
#include "common/files.h"
#include "common/settings.h"
#include "common/system.h"
#include "model/pretrained.h"
#include "model/weights.h"
#include "web/game_json.h"

namespace outflank::web {
namespace {

namespace fs = std::filesystem;

constexpr int kFirstSkill = 3;  // for someone who knows the rules and no more

// A page of this name is meant for a web server, where a second file lets it work offline.
constexpr const char* kHostedName = "index.html";
constexpr const char* kServiceWorkerName = "outflank-offline.js";

// The page without its model, which lies near the program: as it is installed, unpacked, or built in a
// checkout.
std::string blank_page() {
  const fs::path folder = own_program().parent_path();
  for (const char* const place : {"../share/outflank/page.html", "page.html", "../web/page.html"}) {
    if (fs::exists(folder / place)) return read_file(folder / place);
  }
  throw std::runtime_error(
      "this copy of Outflank has no engine for the browser; in a checkout, scripts/web or scripts/run builds "
      "it");
}

// The shipped book has the values of the shipped model, so it goes only with that.
std::string_view book_for(const std::string& quantised_model) {
  const std::string_view pretrained = model::pretrained_bytes();
  const bool is_pretrained =
      !pretrained.empty() &&
      model::Weights::parse(pretrained, model::kPretrainedName).quantised_file().serialise() ==
          quantised_model;
  return is_pretrained ? book::pretrained_bytes() : "";
}

// The text of the script element with this id.
std::string_view script_of(std::string_view page, std::string_view id) {
  const std::size_t start = page.find('>', page.find(fmt::format("<script id=\"{}\"", id))) + 1;
  return page.substr(start, page.find("</script>", start) - start);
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

// Without the padding, which browsers do not need.
std::string base64(std::string_view bytes) {
  namespace it = boost::archive::iterators;
  using Digits = it::base64_from_binary<it::transform_width<std::string_view::const_iterator, 6, 8>>;
  return {Digits(bytes.begin()), Digits(bytes.end())};
}

// Only a "<" can end a script element, and in JSON one can only stand in a string, where it has an escape.
std::string script_text(const Json& json) {
  std::string text;
  for (const char c : json_text(json))
    text += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  return text;
}

// `PageData` in app/state/session.ts.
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
               {"review", Json::array()},
               {"drill", Json::array()}};
  data["play"] = {{"game", checked_json(start.opening.value_or(records::Record{Position(game)}))},
                  {"human", side_name(start.human)},
                  {"level", start.skill.value_or(kFirstSkill)}};
  if (start.seed) data["play"]["seed"] = static_cast<std::uint32_t>(*start.seed);
  for (const records::Record& record : start.review) data["review"].push_back(checked_json(record));
  for (const records::Record& record : start.drill) data["drill"].push_back(checked_json(record));
  return data;
}

}  // namespace

void write_page(const fs::path& path, const model::Model& model, const std::optional<PageStart>& start) {
  if (!alphabeta::Searcher::serves(model)) {
    throw InputError(
        "the page runs only pattern networks of Othello and Reversi, and this model is not one; "
        "`outflank play` and `outflank analyze` take it in the terminal");
  }
  const bool is_hosted = path.filename() == kHostedName;
  Json data = page_data(model.game, start);
  if (is_hosted) data["offline"] = kServiceWorkerName;
  std::string page = blank_page();
  // From the back, so that no search meets what another put in.
  const auto fill = [&](std::string_view mark, const std::string& text) {
    page.replace(page.find(mark), mark.size(), text);
  };
  const std::string service_worker(script_of(page, "service-worker"));
  const std::string weights = model.weights->quantised_file().serialise();
  const std::string_view book = book_for(weights);
  fill("{{model}}", base64(compressed(weights)));
  fill("{{book}}", book.empty() ? "" : base64(compressed(book)));
  fill(R"("{{data}}")", script_text(data));
  write_file(path, page);
  if (is_hosted) write_file(path.parent_path() / kServiceWorkerName, service_worker);
}

void open_in_browser(const fs::path& path) {
  const char* const chosen = std::getenv("BROWSER");
  const std::string browser = chosen != nullptr && *chosen != '\0' ? chosen : desktop_opener();
  try {
    start_detached(Invocation::find({browser, fs::absolute(path).string()}));
  } catch (const std::runtime_error&) {
    return;  // the user has been told where the page is
  }
}

}  // namespace outflank::web
