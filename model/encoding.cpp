#include "model/encoding.h"

#include <cstring>

#include "model/evaluator.h"
#include "rules/variants.h"

namespace outflank::model {
namespace {

// In the order of rules/planes.h.
std::vector<std::string> plane_names(const Game& game) {
  std::vector<std::string> names = {"mover", "opponent", "legal"};
  if (game.limits_discs()) names.insert(names.end(), {"mover_supply", "opponent_supply"});
  if (game.is_royal()) {
    names.insert(names.end(), {"asked_line", "waiting_lines"});
    for (int step = 1; step < game.players; ++step) names.push_back("seat+" + std::to_string(step));
  }
  return names;
}

}  // namespace

Encoding::Encoding(const Game& game)
    : size(game.size),
      words(words_for(game.size)),
      row_words(with_rules(
          game,
          []<class Rules>(const Rules&) { return sizeof(typename Rules::Input) / sizeof(std::uint64_t); })),
      planes(plane_names(game)),
      bit_planes(static_cast<int>(planes.size()) - (game.limits_discs() ? 2 : 0)),
      count_unit(static_cast<float>(game.squares()) / 2),
      choices(game.is_royal() ? 2 : 0),
      policy_size(game.squares() + choices),
      values(game.players == 2 ? 1 : game.players) {}

void write_planes(const Encoding& encoding, std::span<const std::uint64_t> row, float* out, int plane_step,
                  int square_step) {
  const int squares = encoding.size * encoding.size;
  with_layout(encoding.size, [&]<class Bits>(Bits bits) {
    for (int plane = 0; plane < encoding.bit_planes; ++plane, out += plane_step) {
      std::memcpy(static_cast<void*>(&bits), &row[plane * encoding.words], sizeof bits);
      for_each_square(bits, encoding.size, [&](int square, int /*bit*/) {
        if (square < squares) out[square * square_step] = 1;
      });
    }
  });
  const auto counts = std::as_bytes(row.subspan(encoding.bit_planes * encoding.words));
  for (const std::byte number : counts.first(encoding.planes.size() - encoding.bit_planes)) {
    for (int square = 0; square < squares; ++square)
      out[square * square_step] = static_cast<float>(number) / encoding.count_unit;
    out += plane_step;
  }
}

void write_board(const Encoding& encoding, const Batch& batch, int row, float* out) {
  const int squares = encoding.size * encoding.size;
  std::fill_n(out, encoding.planes.size() * squares, 0.0F);
  write_planes(encoding, batch.words(row), out, squares, 1);
}

Batch batch_of(const Game& game, std::span<const Position> positions) {
  Batch batch(game);
  with_rules(game, [&](const auto& rules) {
    for (const Position& position : positions) batch.add(rules.input(rules.state(position)));
  });
  return batch;
}

}  // namespace outflank::model
