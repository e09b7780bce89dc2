#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "capi/boundary.h"
#include "common/settings.h"
#include "records/position_text.h"

using namespace outflank;
using namespace outflank::capi;

static_assert(OUTFLANK_PASS == kPass && OUTFLANK_EMPTY == kNobody && OUTFLANK_WHITE == kWhite);
static_assert(OUTFLANK_POSITION_TEXT_SIZE >= kMaxSize * kMaxSize + sizeof " X");

namespace {

// "KEY=VALUE,KEY=VALUE"
Game parse_game(const char* text) {
  Game game;
  Settings settings;
  game.declare(settings);
  std::istringstream options(text != nullptr ? text : "");
  for (std::string option; std::getline(options >> std::ws, option, ',');) {
    const std::size_t equals = option.find('=');
    if (equals == std::string::npos)
      throw InputError(fmt::format("'{:.40}' is not KEY=VALUE, as size=6 or variant=reversi are", option));
    settings.set(option.substr(0, equals), option.substr(equals + 1));
  }
  game.resolve();
  return game;
}

const Position& board_of(const outflank_position* position) {
  return required(position, "position")->game.position();
}

// Whether it has a name on this board, legal or not.
Move checked_move(outflank_move move, const Position& position) {
  const bool on_board = move_square(move) < position.size() * position.size();
  if (move >= kPass && on_board && move_lines(move) < 1 << kDirections) return move;
  throw InputError(fmt::format("{0} is not a move on the {1}x{1} board", move, position.size()));
}

bool has_seat(const outflank_position* position, int seat) {
  return seat >= 0 && seat < position->game.position().players();
}

}  // namespace

outflank_status outflank_position_new(const char* game, outflank_position** position) {
  return guarded([&] {
    required(position, "position");
    *position = new outflank_position{engine::LiveGame(Position(parse_game(game)))};
  });
}

outflank_status outflank_position_copy(const outflank_position* position, outflank_position** copy) {
  return guarded([&] {
    required(copy, "copy");
    *copy = new outflank_position(*required(position, "position"));
  });
}

void outflank_position_free(outflank_position* position) { delete position; }

outflank_status outflank_position_set(outflank_position* position, const char* text) {
  return guarded([&] {
    const Game game = board_of(position).game();
    position->game = engine::LiveGame(records::parse_position(required(text, "text"), game));
  });
}

outflank_status outflank_position_text(const outflank_position* position, char* text) {
  return guarded([&] {
    const std::string written = records::position_text(board_of(position));
    std::snprintf(required(text, "text"), OUTFLANK_POSITION_TEXT_SIZE, "%s", written.c_str());
  });
}

outflank_status outflank_position_play(outflank_position* position, outflank_move move) {
  return guarded([&] {
    checked_move(move, board_of(position));
    engine::LiveGame game = position->game;
    if (move != kPass) game.pass_if_forced();
    game.play(move);
    game.pass_if_forced();
    position->game = std::move(game);
  });
}

outflank_status outflank_position_undo(outflank_position* position) {
  return guarded([&] {
    records::Record record = required(position, "position")->game.record();
    while (!record.moves.empty() && record.moves.back() == kPass) record.moves.pop_back();
    if (record.moves.empty()) throw InputError("there is no move to take back");
    record.moves.pop_back();
    position->game = engine::LiveGame(std::move(record));
  });
}

outflank_status outflank_position_legal_moves(const outflank_position* position, outflank_move* moves,
                                              size_t capacity, size_t* count) {
  return guarded([&] {
    const Position& board = board_of(position);
    const std::vector<Move> legal = board.must_pass() ? std::vector{kPass} : board.legal_moves();
    required(count, "count");
    if (capacity > 0) std::copy_n(legal.begin(), std::min(legal.size(), capacity), required(moves, "moves"));
    *count = legal.size();
  });
}

int outflank_position_size(const outflank_position* position) { return position->game.position().size(); }

int outflank_position_players(const outflank_position* position) {
  return position->game.position().players();
}

int outflank_position_to_move(const outflank_position* position) {
  return position->game.position().to_move();
}

int outflank_position_is_over(const outflank_position* position) {
  return position->game.position().is_over() ? 1 : 0;
}

int outflank_position_owner(const outflank_position* position, int square) {
  const Position& board = position->game.position();
  return square >= 0 && square < board.size() * board.size() ? board.owner(square) : kNobody;
}

int outflank_position_discs(const outflank_position* position, int seat) {
  return has_seat(position, seat) ? position->game.position().discs(seat) : 0;
}

int outflank_position_margin(const outflank_position* position, int seat) {
  return has_seat(position, seat) ? position->game.position().margin(seat) : 0;
}

outflank_status outflank_move_parse(const outflank_position* position, const char* name,
                                    outflank_move* move) {
  return guarded([&] {
    const int size = board_of(position).size();
    const std::optional<Move> parsed = parse_move(required(name, "name"), size);
    if (!parsed) throw InputError(fmt::format("'{0:.40}' is not a move on the {1}x{1} board", name, size));
    *required(move, "move") = *parsed;
  });
}

outflank_status outflank_move_name(const outflank_position* position, outflank_move move, char* name) {
  return guarded([&] {
    const Position& board = board_of(position);
    const std::string written = move_name(checked_move(move, board), board.size());
    std::snprintf(required(name, "name"), OUTFLANK_MOVE_NAME_SIZE, "%s", written.c_str());
  });
}
