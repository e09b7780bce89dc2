#include "rules/game.h"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "common/error.h"
#include "common/settings.h"
#include "rules/variants.h"

namespace outflank::inline rules {
namespace {

// A whole number that notes when it is set.
Settings::Entry tracked(std::string_view name, int& field, bool& given, int low, int high,
                        std::string_view help) {
  Settings plain;
  plain.number(name, field, low, high, help);
  Settings::Entry entry = plain.entries().front();
  entry.set = [set = entry.set, &given](std::string_view text) {
    const bool allowed = set(text);
    given = given || allowed;
    return allowed;
  };
  return entry;
}

Game resolved(Game game) {
  game.size_given = game.players_given = true;
  game.resolve();
  return game;
}

}  // namespace

Game Game::othello(int size) { return resolved({.size = size}); }

Game Game::reversi(int size, bool limited_supply) { return resolved({"reversi", size, 2, limited_supply}); }

Game Game::royal(int players, int size, std::string opening) {
  return resolved({"royal", size, players, true, std::move(opening)});
}

std::vector<std::string> variant_names() {
  std::vector<std::string> names;
  names.reserve(Games::kTraits.size());
  for (const GameTraits* const traits : Games::kTraits) names.emplace_back(traits->name);
  return names;
}

int variant_number(std::string_view name) {
  const auto found = std::ranges::find(Games::kTraits, name, &GameTraits::name);
  if (found == Games::kTraits.end()) {
    throw InputError(
        fmt::format("game.variant must be {}, not '{:.60}'", fmt::join(variant_names(), " or "), name));
  }
  return static_cast<int>(found - Games::kTraits.begin());
}

const GameTraits& variant_traits(int number) { return *Games::kTraits.at(number); }

void Game::declare(Settings& settings) {
  settings.choice("variant", variant, variant_names(), "The rules.");
  Settings::Entry side =
      tracked("size", size, size_given, kMinSize, kMaxSize, "Squares along a side. Royal's default is 9.");
  side.allowed = fmt::format("an even number from {} to {} (odd for royal)", kMinSize, kMaxSize);
  settings.add(std::move(side));
  settings.add(tracked("players", players, players_given, 2, kMaxPlayers,
                       "How many play. Only royal has more than two, and its default is 6."));
  settings.flag("limited_supply", limited_supply,
                "Reversi: each player owns half the discs, and passes once they are used up.");
  settings.add({"opening", "auto or a list of squares",
                "Royal: the numbered opening squares in order, two for each player.",
                [this] { return opening.empty() ? "auto" : opening; },
                [this](std::string_view text) {
                  opening = text == "auto" ? "" : text;
                  return true;
                }});
}

void resolve_two_player_game(Game& game) {
  if (!is_board_size(game.size)) {
    throw InputError(fmt::format("game.size must be an even number from {} to {} for {}, not '{}'", kMinSize,
                                 kMaxSize, game.variant, game.size));
  }
  if (game.players != 2) {
    throw InputError(
        fmt::format("game.players must be 2 for {}, not '{}'; royal has more", game.variant, game.players));
  }
  if (!game.opening.empty())
    throw InputError(fmt::format("game.opening is a setting of royal, not of {}", game.variant));
}

void Game::resolve() {
  if (!limited_supply && !traits().has_supply)
    throw InputError(fmt::format("game.limited_supply is a setting of reversi, not of {}", variant));
  traits().resolve(*this);
  size_given = players_given = true;
}

std::vector<Move> Game::opening_squares() const {
  std::string text = opening;
  std::ranges::replace_if(text, [](char c) { return c == ',' || c == '[' || c == ']'; }, ' ');
  std::istringstream words(text);
  std::vector<Move> squares;
  for (std::string word; words >> word;) {
    const std::optional<Move> square = parse_move(word, size);
    if (!square || *square == kPass || move_lines(*square) != 0) {
      throw InputError(
          fmt::format("game.opening has '{0:.20}', which is not a square of the {1}x{1} board", word, size));
    }
    squares.push_back(*square);
  }
  return squares;
}

std::string Game::name() const {
  std::string text = fmt::format("{0}x{0} {1}", size, variant);
  if (!limited_supply) text += " with unlimited discs";
  if (traits().has_many_seats || players != 2) text += fmt::format(" for {} players", players);
  const auto default_opening = traits().default_opening;
  if (!opening.empty() && (default_opening == nullptr || opening != default_opening(size, players)))
    text += " opening at " + opening;
  return text;
}

}  // namespace outflank::inline rules
