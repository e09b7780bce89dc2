#include "engine/players/player_spec.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "common/error.h"
#include "common/system.h"
#include "model/load.h"

namespace outflank::engine {
namespace {

struct NamedKind {
  std::string_view name;
  std::unique_ptr<PlayerKind> (*create)();
  bool takes_book = false;
};

// Every kind of player. Text that starts with none of these names is a path, for the first.
constexpr std::array<NamedKind, 7> kKinds = {{{"model", model_kind, true},
                                              {"random", random_kind},
                                              {"greedy", greedy_kind},
                                              {"alphabeta", baseline_kind, true},
                                              {"perfect", perfect_kind},
                                              {"gtp", gtp_kind},
                                              {"nboard", nboard_kind}}};
constexpr const NamedKind& kModel = kKinds.front();

// Sets the options of "KEY=VALUE,KEY=VALUE", and resolves the rest. The book's are not the kind's concern.
BookOption read_options(PlayerKind& kind, std::string_view text, bool takes_book) {
  BookOption book;
  Settings settings;
  kind.declare(settings);
  if (takes_book) book.declare(settings);
  std::set<std::string> given;
  while (!text.empty()) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    const bool takes_rest = text.starts_with("path=") || text.starts_with("cmd=");
    const std::string_view option = takes_rest ? text : text.substr(0, text.find(','));
    const std::size_t equals = option.find('=');
    if (equals == std::string_view::npos) throw InputError(fmt::format("'{}' is not KEY=VALUE", option));
    settings.set(option.substr(0, equals), option.substr(equals + 1));
    if (!option.starts_with("book")) given.emplace(option.substr(0, equals));
    text.remove_prefix(std::min(option.size() + 1, text.size()));
  }
  kind.resolve(given);
  book.open();
  return book;
}

[[noreturn]] void refuse_player(std::string_view player, const InputError& reason) {
  throw InputError(fmt::format("player '{}': {}", player, reason.what()));
}

}  // namespace

void declare_text(Settings& settings, std::string key, std::string& field, std::string help) {
  settings.add({std::move(key), "text", std::move(help), [&field] { return field; },
                [&field](std::string_view text) {
                  field = text;
                  return true;
                }});
}

PlayerSpec PlayerSpec::parse(std::string_view text) {
  const std::string_view head = text.substr(0, text.find(':'));
  const auto* const known = std::ranges::find(kKinds, head, &NamedKind::name);
  if (known == kKinds.end() || (text == kModel.name && model::model_exists(text))) {
    if (model::model_exists(text)) return parse(fmt::format("{}:path={}", kModel.name, text));
    std::vector<std::string_view> others;
    for (const NamedKind& other : std::span(kKinds).subspan(1)) others.push_back(other.name);
    throw InputError(fmt::format("player '{}' is neither a model that exists nor one of: {}", text,
                                 fmt::join(others, ", ")));
  }
  std::unique_ptr<PlayerKind> kind = known->create();
  try {
    BookOption book =
        read_options(*kind, text.substr(std::min(head.size() + 1, text.size())), known->takes_book);
    return {known->name, std::move(kind), std::move(book)};
  } catch (const InputError& error) {
    refuse_player(text, error);
  }
}

PlayerSpec PlayerSpec::load(std::string_view text) {
  const PlayerSpec spec = parse(text);
  const std::string path = spec.model_path();
  return path.empty() ? spec : spec.with_model(model::load_model(path), path);
}

PlayerSpec PlayerSpec::of(const model::Model& model, std::string_view options) {
  std::unique_ptr<PlayerKind> kind = kModel.create();
  kind->set_model({.model = model});
  BookOption book = read_options(*kind, options, kModel.takes_book);
  return {kModel.name, std::move(kind), std::move(book)};
}

std::string PlayerSpec::name() const {
  const std::unique_ptr<PlayerKind> kind = kind_->clone();
  Settings settings;
  kind->declare(settings);
  std::string text(kind_name_);
  char separator = ':';
  if (book_.book) text += std::exchange(separator, ',') + book_.text();
  for (const Settings::Entry& entry : settings.entries()) {
    const std::string value = entry.get();
    if (!value.empty() && kind->lists(entry.key))
      text += fmt::format("{}{}={}", std::exchange(separator, ','), entry.key, value);
  }
  return text;
}

std::optional<NumericOption> PlayerSpec::numeric_option(const std::string& key) const {
  const std::unique_ptr<PlayerKind> kind = kind_->clone();
  Settings settings;
  kind->declare(settings);
  const auto entry = std::ranges::find(settings.entries(), key, &Settings::Entry::key);
  if (entry == settings.entries().end()) return std::nullopt;
  const bool is_whole = entry->allowed.starts_with("a whole number");
  if (!is_whole && !entry->allowed.starts_with("a number")) return std::nullopt;
  return NumericOption{std::stod(entry->get()), is_whole};
}

PlayerTraits PlayerSpec::traits() const {
  PlayerTraits traits = kind_->traits();
  traits.uses_seed = traits.uses_seed || book_.tolerance > 0;
  return traits;
}

int PlayerSpec::usable_threads(int threads) const {
  if (is_on_clock()) threads = std::min(threads, available_cores());
  return std::max(1, threads / std::max(1, traits().threads));
}

std::string PlayerSpec::model_path() const {
  const ModelSource* const source = kind_->model_source();
  return source != nullptr ? source->path : "";
}

const model::Model* PlayerSpec::model() const {
  const ModelSource* const source = kind_->model_source();
  return source != nullptr && source->model ? &*source->model : nullptr;
}

template <class Change>
std::optional<PlayerSpec> PlayerSpec::changed(Change change) const {
  std::unique_ptr<PlayerKind> kind = kind_->clone();
  try {
    if (!change(*kind)) return std::nullopt;
  } catch (const InputError& error) {
    refuse_player(name(), error);
  }
  PlayerSpec copy = *this;
  copy.kind_ = std::move(kind);
  return copy;
}

PlayerSpec PlayerSpec::with_model(const model::Model& model, const std::string& path) const {
  return changed([&](PlayerKind& kind) { return kind.set_model({path, model}); }).value_or(*this);
}

PlayerSpec PlayerSpec::with_strong_default() const {
  return changed([](PlayerKind& kind) { return kind.use_strong_default(); }).value_or(*this);
}

PlayerSpec PlayerSpec::for_clock() const {
  PlayerSpec spec = changed([](PlayerKind& kind) { return kind.use_clock(); }).value_or(*this);
  spec.on_game_clock_ = true;
  return spec;
}

PlayerSpec PlayerSpec::at_depth(int depth) const {
  return changed([&](PlayerKind& kind) { return kind.use_depth(depth); }).value_or(*this);
}

PlayerSpec PlayerSpec::at_skill(int skill) const {
  if (auto spec = changed([&](PlayerKind& kind) { return kind.use_skill(skill); })) return *spec;
  throw InputError("only a model has skill levels; try the model 'pretrained'");
}

std::optional<PlayerSpec> PlayerSpec::adviser() const {
  return changed([](PlayerKind& kind) { return kind.use_for_advice(); });
}

std::optional<PlayerSpec> PlayerSpec::replier() const {
  return changed([](PlayerKind& kind) { return kind.search_one_ply_less(); });
}

void PlayerSpec::check_plays(const Game& game) const {
  try {
    kind_->check_plays(game);
    book_.check_plays(game);
  } catch (const InputError& reason) {
    throw InputError(fmt::format("player '{}' cannot play {}: {}", name(), game.name(), reason.what()));
  }
}

std::unique_ptr<Player> PlayerSpec::make(const Game& game, int threads, const Interrupt& interrupt) const {
  check_plays(game);
  return book_.wrap(
      kind_->make({name(), game, traits().threads > 0 ? traits().threads : threads, interrupt}));
}

}  // namespace outflank::engine
