#include "model/encoding.h"

#include <cstring>

#include "model/evaluator.h"
#include "rules/variants.h"

namespace outflank::model {

Encoding::Encoding(const Game& game)
    : size(game.size),
      words(words_for(game.size)),
      count_unit(static_cast<float>(game.squares()) / 2),
      values(game.players == 2 ? 1 : game.players) {
  with_rules(game, [&]<class Rules>(const Rules&) {
    const PlaneNames names = Rules::Input::names(game);
    row_words = sizeof(typename Rules::Input) / sizeof(std::uint64_t);
    planes = names.sets;
    planes.insert(planes.end(), names.counts.begin(), names.counts.end());
    bit_planes = static_cast<int>(names.sets.size());
    choices = Rules::kChoices;
    policy_size = game.squares() + choices;
  });
}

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
