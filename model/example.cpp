#include "model/example.h"

#include <numeric>

namespace outflank::model {
namespace {

template <class Rules>
void write_rows(const Encoding& encoding, const std::vector<Example<Rules>>& examples, Batch& batch,
                TargetArrays out) {
  const int size = encoding.size;
  const int squares = size * size;
  for (const Example<Rules>& example : examples) {
    batch.add(example.planes);
    for_each_square(example.planes.legal, size, [&](int entry, int bit) {
      out.policy[entry] = example.probability(bit);
      out.mask[entry] = 0;
    });
    const auto mark = [&](int seat, int plane, float owner) {
      for_each_square(example.final_discs[seat], size,
                      [&](int square, int /*bit*/) { out.ownership[plane * squares + square] = owner; });
    };
    for (int seat = 0; seat < encoding.values; ++seat) {
      mark(seat, seat, 1);
      *out.value++ = example.value[seat];
    }
    if (encoding.values == 1) mark(1, 0, -1);
    out.policy += encoding.policy_size;
    out.mask += encoding.policy_size;
    out.ownership += encoding.values * squares;
  }
}

float* write_seats(std::span<const float> values, int players, float* out) {
  for (int seat = 0; seat < players; ++seat)
    *out++ = players == 2 && seat == 1 ? 0 - values[0] : values[seat];
  return out;
}

}  // namespace

Examples no_examples(const Game& game) {
  return with_rules(game, []<class Rules>(const Rules&) { return Examples(std::vector<Example<Rules>>()); });
}

std::size_t example_bytes(const Game& game) {
  return with_rules(game, []<class Rules>(const Rules&) { return sizeof(Example<Rules>); });
}

void write_targets(const Encoding& encoding, const Examples& examples, Batch& batch, TargetArrays out) {
  batch.clear();
  std::visit([&](const auto& list) { write_rows(encoding, list, batch, out); }, examples);
}

TensorFile unpack_examples(const Game& game, std::span<const std::byte> rows) {
  const Encoding encoding(game);
  const auto count = static_cast<std::int64_t>(rows.size() / example_bytes(game));
  TensorFile file;
  const auto add = [&](const std::string& name, std::vector<std::int64_t> shape) {
    return (file.tensors[name] = Tensor::zeros(std::move(shape))).as().data();
  };
  float* board = add("board", {count, std::ssize(encoding.planes), game.size, game.size});
  float* policy = add("policy", {count, encoding.policy_size});
  float* value = add("value", {count, game.players});
  float* outcome = add("outcome", {count, game.players});
  float* const ownership = add("ownership", {count, encoding.values, game.size, game.size});

  Examples examples = no_examples(game);
  std::visit(
      [&]<class Row>(std::vector<Row>& list) {
        list.resize(count);
        std::ranges::copy(rows.first(count * sizeof(Row)), std::as_writable_bytes(std::span(list)).begin());
        for (const Row& example : list) {
          value = write_seats(example.value, game.players, value);
          outcome = write_seats(example.outcome, game.players, outcome);
        }
      },
      examples);

  Batch batch(game);
  std::vector<float> unused(count * encoding.policy_size);
  write_targets(encoding, examples, batch, {policy, unused.data(), unused.data(), ownership});
  for (int row = 0; row < count; ++row, policy += encoding.policy_size) {
    write_board(encoding, batch, row, board + row * encoding.planes.size() * game.squares());
    const std::span probabilities(policy, encoding.policy_size);
    const float sum = std::accumulate(probabilities.begin(), probabilities.end(), 0.0F);
    for (float& probability : probabilities) probability /= std::max(sum, 1e-9F);
  }
  return file;
}

}  // namespace outflank::model
