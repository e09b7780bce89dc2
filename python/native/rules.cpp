#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nanobind/operators.h>

#include "model/evaluator.h"
#include "python/native/bindings.h"
#include "records/position_text.h"

namespace outflank::python {
namespace {

using GameSettings = std::map<std::string, std::string>;

GameSettings settings_of(Game game) {
  Settings settings;
  game.declare(settings);
  return settings.values();
}

Game game_with(const Options& options) {
  Game game;
  Settings settings;
  game.declare(settings);
  set_options(settings, options);
  game.resolve();
  return game;
}

// The size, and whatever else differs from the variant's defaults.
std::string game_repr(const Game& game) {
  const nb::object size = nb::int_(game.size);
  const GameSettings usual = settings_of(game_with({{"variant", nb::cast(game.variant)}, {"size", size}}));
  std::string text = fmt::format("Game('{}', size={}", game.variant, game.size);
  for (const auto& [key, value] : settings_of(game)) {
    if (value == usual.at(key)) continue;
    const bool is_number = value.find_first_not_of("0123456789") == std::string::npos;
    text += fmt::format(", {0}={2}{1}{2}", key, value, is_number ? "" : "'");
  }
  return text + ")";
}

Seat seat_of(const Position& position, int seat) { return in_range("seat", seat, 0, position.players() - 1); }

std::optional<records::Supplies> supplies_of(const Position& position) {
  if (!position.supply(kBlack)) return std::nullopt;
  return records::Supplies{*position.supply(kBlack), *position.supply(kWhite)};
}

std::string position_repr(const Position& position) {
  const std::optional<records::Supplies> supplies = supplies_of(position);
  return fmt::format("{}.position('{}'{})", game_repr(position.game()), records::position_text(position),
                     supplies ? fmt::format(", supplies={}", *supplies) : "");
}

Position after_move(Position position, const std::string& name) {
  const auto pass_if_forced = [&] {
    while (position.must_pass()) position.play(kPass);
  };
  const Move move = named_move(name, position.size());
  if (move != kPass) pass_if_forced();
  position.play(move);
  pass_if_forced();
  return position;
}

Array planes_of(const Position& position) {
  const Game game = position.game();
  const model::Encoding encoding(game);
  Tensor planes = Tensor::zeros({std::ssize(encoding.planes), game.size, game.size});
  model::write_board(encoding, model::batch_of(game, {&position, 1}), 0, planes.as().data());
  return to_numpy(std::move(planes));
}

void define_game(nb::class_<Game>& type) {
  type.def(
          "__init__",
          [](Game* self, const std::string& variant, const nb::kwargs& settings) {
            auto options = nb::cast<Options>(settings);
            options["variant"] = nb::cast(variant);
            new (self) Game(game_with(options));
          },
          "variant"_a = "othello", "settings"_a,
          nb::sig("def __init__(self, variant: str = 'othello', **settings: int | str | None) -> None"),
          "The keywords are a config's `game.*` keys: `size`, `players`, `limited_supply` and `opening`.")
      .def_ro("variant", &Game::variant, "'othello', 'reversi' or 'royal'.")
      .def_ro("size", &Game::size, "Squares along a side of the board.")
      .def_ro("players", &Game::players, "How many play. Seats count from 0, which is Black.")
      .def_prop_ro(
          "planes", [](const Game& game) { return model::Encoding(game).planes; },
          "The names of a network's input planes.")
      .def_prop_ro(
          "board_shape",
          [](const Game& game) {
            return std::tuple(model::Encoding(game).planes.size(), game.size, game.size);
          },
          "A network's input for one position: (planes, size, size).")
      .def_prop_ro(
          "policy_size", [](const Game& game) { return model::Encoding(game).policy_size; },
          "The length of a policy: the squares from a1 along the rows, and two more in Royal Reversi.")
      .def(
          "start", [](const Game& game) { return Position(game); }, "The starting position.")
      .def(
          "position",
          [](const Game& game, const std::string& text, std::optional<records::Supplies> supplies) {
            return records::parse_position(text, game, supplies);
          },
          "text"_a, nb::kw_only(), "supplies"_a = nb::none(),
          "The position of OBF's board and side, such as '-----OX--XO----- X'.\n\n"
          "The side that it names is to move, even if it can only pass. `supplies` are the discs that Black\n"
          "and White have left in Reversi; by default, each has enough for its turns of the empty squares.")
      // NOLINTNEXTLINE(misc-redundant-expression)
      .def(nb::self == nb::self, nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", [](const Game& game) { return nb::hash(nb::cast(game.name())); })
      .def("__str__", &Game::name)
      .def("__repr__", game_repr)
      .def("__getstate__", settings_of)
      .def("__setstate__", [](Game* self, const GameSettings& state) {
        new (self) Game(game_with(nb::cast<Options>(nb::cast(state))));
      });
}

void define_position(nb::class_<Position>& type) {
  using State = std::tuple<Game, std::string, std::optional<records::Supplies>>;
  type.def_prop_ro("game", &Position::game, "The game that it belongs to.")
      .def_prop_ro("to_move", &Position::to_move, "The seat to move: 0 is Black and 1 is White.")
      .def_prop_ro("empties", &Position::empties, "The number of empty squares.")
      .def_prop_ro("text", records::position_text, "The board and side, as `Game.position` reads them.")
      .def_prop_ro("supplies", supplies_of, "The discs that Black and White have left, if they are limited.")
      .def(
          "legal_moves",
          [](const Position& position) {
            return names_of(position.must_pass() ? std::vector{kPass} : position.legal_moves(),
                            position.size());
          },
          "The moves' names, from a1 along the rows; none once the game is over.")
      .def("play", after_move, "move"_a,
           "The position after a move such as 'f5', and after any passes that are then forced.")
      .def("is_over", &Position::is_over, "Whether nobody can move.")
      .def(
          "discs", [](const Position& position, int seat) { return position.discs(seat_of(position, seat)); },
          "seat"_a, "The number of discs that a seat has on the board.")
      .def(
          "margin",
          [](const Position& position, int seat) { return position.margin(seat_of(position, seat)); },
          "seat"_a, "A seat's lead over its best rival if the game ended here, by the game's own scoring.")
      .def("planes", planes_of,
           "A network's input, float32 [planes, size, size], as the next seat that can move sees the board.")
      .def(
          "transformed",
          [](const Position& position, int symmetry) {
            return position.transformed(in_range("symmetry", symmetry, 0, kSymmetries - 1));
          },
          "symmetry"_a,
          "One of the eight symmetric positions. Of the bits of `symmetry`, 4 transposes the board, and\n"
          "then 1 mirrors the columns and 2 the rows.")
      .def("canonical", &Position::canonical, "The same position for all eight symmetric ones.")
      // NOLINTNEXTLINE(misc-redundant-expression)
      .def(nb::self == nb::self, nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__",
           [](const Position& position) { return nb::hash(nb::cast(records::position_text(position))); })
      .def("__str__",
           [](const Position& position) {
             return position.diagram() +
                    (position.is_over() ? "The game is over" : seat_name(position.to_move()) + " to move");
           })
      .def("__repr__", position_repr)
      .def("__getstate__",
           [](const Position& position) {
             return State(position.game(), records::position_text(position), supplies_of(position));
           })
      .def("__setstate__", [](Position* self, const State& state) {
        const auto& [game, text, supplies] = state;
        new (self) Position(records::parse_position(text, game, supplies));
      });
}

}  // namespace

void bind_rules(nb::module_& module) {
  nb::class_<Game> game(module, "Game", "The rules and the board: Othello, Reversi or Royal Reversi.");
  nb::class_<Position> position(module, "Position", "An immutable position. `Game` makes them.");
  define_game(game);
  define_position(position);
}

}  // namespace outflank::python
