// The one function that the page calls: a request in JSON goes in, and {"reply": ...} or {"error": ...} comes
// out.

#include <optional>

#include "book/book_file.h"
#include "common/settings.h"
#include "engine/skill.h"
#include "web/wasm/requests.h"

// These two are in progress.js.
extern "C" void report_progress(const char* json);
extern "C" bool is_unwanted();

namespace outflank::web {
namespace {

class PageEngine {
 public:
  Json answer(const Json& request) {
    const auto kind = request.at("kind").get<std::string>();
    if (kind == "load") return load(request);
    if (kind == "replay") return replay_game(request, *book_);
    if (kind == "read") return read_games(request, game_);
    if (kind == "write") return write_game(request, game_);
    if (searches_) searches_->resume();
    if (kind == "opening") return searches_.value().opening(request);
    if (kind == "move") return searches_.value().move(request);
    if (kind == "hint") return searches_.value().hint(request);
    if (kind == "analyse") return searches_.value().analyse(request);
    if (kind == "judge") return searches_.value().judge(request);
    if (kind == "review") return searches_.value().review(request);
    if (kind == "network") return searches_.value().network(request);
    throw std::invalid_argument("unknown request: " + kind);
  }

 private:
  Json load(const Json& request) {
    Settings settings;
    game_.declare(settings);
    for (const auto& [key, value] : request.at("game").items()) settings.set(key, value.get<std::string>());
    game_.resolve();
    book_ = request.contains("book")
                ? book::from_tensors(TensorFile::load(request["book"].get<std::string>()), "the book")
                : book::Book(game_);
    if (request.contains("model")) {
      searches_.emplace(
          std::make_shared<model::Weights>(model::Weights::load(request["model"].get<std::string>())), *book_,
          [](const Json& analysis) { report_progress(json_text(analysis).c_str()); }, is_unwanted);
    }
    Json about = {{"name", game_.name()}, {"size", game_.size}};
    for (const engine::SkillLevel& level : engine::skill_levels()) {
      about["levels"].push_back({{"name", level.name}, {"description", level.description}});
    }
    return about;
  }

  Game game_;
  std::optional<book::Book> book_;  // without a file, it has only the traditional names
  std::optional<Searches> searches_;
};

}  // namespace

// The text lasts until the next call.
extern "C" const char* answer(const char* request) {
  static PageEngine engine;
  static std::string text;
  try {
    text = json_text({{"reply", engine.answer(Json::parse(request))}});
  } catch (const std::bad_alloc&) {
    text = json_text({{"error", "The browser has too little memory for that."}});
  } catch (const std::exception& error) {
    text = json_text({{"error", error.what()}});
  }
  return text.c_str();
}

}  // namespace outflank::web
