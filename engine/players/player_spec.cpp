#include "engine/players/player_spec.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "common/cores.h"
#include "common/error.h"
#include "common/settings.h"
#include "engine/players/built_in.h"

namespace outflank::engine {
namespace {

using Kind = PlayerSpec::Kind;

constexpr std::array<std::string_view, 7> kKindNames = {"model",   "random", "greedy", "alphabeta",
                                                        "perfect", "gtp",    "nboard"};  // in Kind's order
constexpr int kDefaultDepth = 4;
constexpr int kNboardDepthOnClock = 60;

void declare_text(Settings& settings, std::string key, std::string& field) {
  settings.add({std::move(key), "text", "", [&field] { return field; },
                [&field](std::string_view text) {
                  field = text;
                  return true;
                }});
}

void read_options(PlayerSpec& spec, std::string_view text) {
  Settings settings;
  spec.declare(settings);
  while (!text.empty()) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    const bool takes_rest = text.starts_with("path=") || text.starts_with("cmd=");
    const std::string_view option = takes_rest ? text : text.substr(0, text.find(','));
    const std::size_t equals = option.find('=');
    if (equals == std::string_view::npos) throw InputError(fmt::format("'{}' is not KEY=VALUE", option));
    settings.set(option.substr(0, equals), option.substr(equals + 1));
    text.remove_prefix(std::min(option.size() + 1, text.size()));
  }
}

bool is_there(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

void resolve(PlayerSpec& spec) {
  if (spec.kind == Kind::kModel) {
    if (spec.path.empty()) throw InputError("path=MODEL is needed, as the last option");
    if (!is_there(spec.path)) {
      const bool swallowed = spec.path.find(',') != std::string::npos;
      throw InputError(
          fmt::format("no model at '{}'{}", spec.path, swallowed ? "; path= must come last" : ""));
    }
    if (spec.search.simulations == 0 && spec.search.seconds == 0 && spec.solve_empties > 0) {
      throw InputError("simulations=0 is the network alone, so it cannot have solve_empties");
    }
  }
  if (spec.kind == Kind::kAlphaBeta && spec.baseline.depth == 0 && spec.baseline.seconds == 0) {
    spec.baseline.depth = kDefaultDepth;
  }
  if (spec.kind == Kind::kNboard && spec.external.depth == 0) {
    spec.external.depth = spec.external.seconds > 0 ? kNboardDepthOnClock : kDefaultDepth;
  }
  if (spec.is_external()) [[maybe_unused]]
    const Launch found(spec.external.cmd, spec.external.dir);
}

}  // namespace

PlayerSpec PlayerSpec::parse(std::string_view text) {
  const std::string_view head = text.substr(0, text.find(':'));
  const auto* const known = std::ranges::find(kKindNames, head);
  PlayerSpec spec;
  if (known == kKindNames.end() || (text == "model" && is_there("model"))) {
    spec.path = text;
    if (is_there(spec.path)) return spec;
    throw InputError(fmt::format("player '{}' is neither a model that exists nor one of: {}", text,
                                 fmt::join(kKindNames.begin() + 1, kKindNames.end(), ", ")));
  }
  spec.kind = static_cast<Kind>(known - kKindNames.begin());
  try {
    read_options(spec, text.substr(std::min(head.size() + 1, text.size())));
    resolve(spec);
  } catch (const InputError& error) {
    throw InputError(fmt::format("player '{}': {}", text, error.what()));
  }
  return spec;
}

void PlayerSpec::declare(Settings& settings) {
  if (kind == Kind::kModel) {
    search.declare(settings);
    settings.number("solve_empties", solve_empties, 0, 64, "The exact solver plays from this many empties");
    declare_text(settings, "path", path);
  }
  if (kind == Kind::kAlphaBeta) {
    settings.number("depth", baseline.depth, 1, 60,
                    "Moves to look ahead; it is exact from twice as many empties");
    settings.number("seconds", baseline.seconds, 0, 86400, "Time for a move; 0 sets no clock");
  }
  if (kind == Kind::kNboard) settings.number("depth", external.depth, 1, 100, "The engine's midgame depth");
  if (is_external()) {
    settings.number("seconds", external.seconds, 0, 86400, "Time for a move; 0 sets no clock");
    settings.number("timeout", external.timeout, 0.01, 1e6, "Seconds to wait for an answer");
    declare_text(settings, "dir", external.dir);
    declare_text(settings, "cmd", external.cmd);
  }
}

std::string PlayerSpec::name() const {
  PlayerSpec copy = *this;
  Settings settings;
  copy.declare(settings);
  std::string text(kKindNames[static_cast<int>(kind)]);
  char separator = ':';
  for (const Settings::Entry& entry : settings.entries()) {
    const std::string value = entry.get();
    const bool no_limit = (entry.key == "seconds" || entry.key == "depth") && value == "0";
    if (value.empty() || no_limit || (entry.key == "simulations" && is_on_clock())) continue;
    text += fmt::format("{}{}={}", std::exchange(separator, ','), entry.key, value);
  }
  return text;
}

bool PlayerSpec::is_on_clock() const {
  return search.seconds > 0 || baseline.seconds > 0 || external.seconds > 0;
}

int PlayerSpec::usable_threads(int threads) const {
  return is_on_clock() ? std::min(threads, available_cores()) : threads;
}

void PlayerSpec::check_plays(const Game& game) const {
  if (is_external() && !game.is_othello()) {
    throw InputError(
        fmt::format("player '{}' cannot play {}: its protocol knows only Othello", name(), game.name()));
  }
  if (!game.traits().has_solver && (kind == Kind::kPerfect || solve_empties > 0)) {
    throw InputError(fmt::format("{} needs the solver, which does not play {}",
                                 kind == Kind::kPerfect ? "player 'perfect'" : "solve_empties", game.name()));
  }
}

std::unique_ptr<Player> PlayerSpec::make(const Game& game, int threads, const Interrupt& interrupt) const {
  check_plays(game);
  switch (kind) {
    case Kind::kModel:
      return model_player(model, search, solve_empties, threads, interrupt);
    case Kind::kRandom:
      return random_player();
    case Kind::kGreedy:
      return greedy_player();
    case Kind::kAlphaBeta:
      return alphabeta_player(baseline, interrupt);
    case Kind::kPerfect:
      return perfect_player(threads, interrupt);
    case Kind::kGtp:
      return gtp_player(name(), external, game.size, interrupt);
    case Kind::kNboard:
      return nboard_player(name(), external, interrupt);
  }
  throw std::logic_error("unknown kind of player");
}

}  // namespace outflank::engine
