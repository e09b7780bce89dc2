#include "model/example.h"

#include <bit>
#include <numeric>

namespace outflank::model {
namespace {

float as_fraction(std::uint16_t weight) { return static_cast<float>(weight) / TargetWeights::kFull; }

void write_weights(const TargetWeights& weights, float value, float* out) {
  const bool is_bound = weights.value_is_bound != 0;
  out[TargetArrays::kPolicy] = as_fraction(weights.policy);
  out[TargetArrays::kValueTooLow] = is_bound && value < 0 ? 0 : as_fraction(weights.value);
  out[TargetArrays::kValueTooHigh] = is_bound && value > 0 ? 0 : as_fraction(weights.value);
  out[TargetArrays::kOwnership] = as_fraction(weights.ownership);
}

// 1 for the squares of `own`, and -1 for those of `against`. Nearly every square has an owner, so this goes a
// row at a time, in a loop that becomes vector code.
template <class Bits>
void write_owners(const Bits& own, const Bits& against, int size, float* out) {
  using Row = std::conditional_t<kStride<Bits> == 8, std::uint8_t, std::uint16_t>;
  const auto ones = std::bit_cast<std::array<Row, kStride<Bits>>>(own);
  const auto others = std::bit_cast<std::array<Row, kStride<Bits>>>(against);
  static constexpr auto kColumns = [] {
    std::array<int, kStride<Bits>> bits{};
    for (int column = 0; column < kStride<Bits>; ++column) bits[column] = 1 << column;
    return bits;
  }();
  for (int row = 0; row < size; ++row, out += size) {
    for (int column = 0; column < size; ++column) {
      out[column] = static_cast<float>(static_cast<int>((ones[row] & kColumns[column]) != 0) -
                                       static_cast<int>((others[row] & kColumns[column]) != 0));
    }
  }
}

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
    const auto against = encoding.values == 1 ? example.final_discs[1] : typename Rules::Bits{};
    for (int seat = 0; seat < encoding.values; ++seat) {
      write_owners(example.final_discs[seat], against, size, out.ownership + seat * squares);
      *out.value++ = example.value[seat];
    }
    write_weights(example.weights, example.value[0], out.weights);
    out.weights += TargetArrays::kWeights;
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

Tensor with_target_weights(Tensor rows, std::size_t example_bytes, std::size_t row_bytes) {
  const std::size_t old_bytes = row_bytes - sizeof(TargetWeights);
  if (rows.type != Tensor::Type::kByte || rows.shape.size() != 2 || rows.shape[1] != old_bytes) return rows;
  Tensor widened = Tensor::zeros({rows.shape[0], static_cast<std::int64_t>(row_bytes)}, Tensor::Type::kByte);
  const auto full = std::bit_cast<std::array<std::byte, sizeof(TargetWeights)>>(TargetWeights());
  auto out = widened.bytes.begin();
  for (std::span<const std::byte> left = rows.bytes; !left.empty(); left = left.subspan(old_bytes)) {
    out = std::ranges::copy(left.first(example_bytes - full.size()), out).out;
    out = std::ranges::copy(full, out).out;
    out = std::ranges::copy(left.first(old_bytes).subspan(example_bytes - full.size()), out).out;
  }
  return widened;
}

// A counting sort, which moves each of these large rows once.
void sort_by_discs(Examples& examples) {
  std::visit(
      []<class Row>(std::vector<Row>& list) {
        const auto discs = [](const Row& row) {
          return count(row.planes.board.mover | row.planes.board.opponent);
        };
        std::array<int, kMaxSize * kMaxSize + 1> next{};
        for (const Row& row : list) ++next[discs(row)];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0);
        for (const Row& row : std::vector(list)) list[next[discs(row)]++] = row;
      },
      examples);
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
  float* policy_weight = add("policy_weight", {count});
  float* value_weight = add("value_weight", {count});
  float* ownership_weight = add("ownership_weight", {count});

  Examples examples = no_examples(game);
  std::visit(
      [&]<class Row>(std::vector<Row>& list) {
        list.resize(count);
        std::ranges::copy(rows.first(count * sizeof(Row)), std::as_writable_bytes(std::span(list)).begin());
        for (const Row& example : list) {
          value = write_seats(example.value, game.players, value);
          outcome = write_seats(example.outcome, game.players, outcome);
          *policy_weight++ = as_fraction(example.weights.policy);
          *value_weight++ = as_fraction(example.weights.value);
          *ownership_weight++ = as_fraction(example.weights.ownership);
        }
      },
      examples);

  Batch batch(game);
  std::vector<float> unused(count * encoding.policy_size);
  write_targets(encoding, examples, batch, {policy, unused.data(), unused.data(), ownership, unused.data()});
  for (int row = 0; row < count; ++row, policy += encoding.policy_size) {
    write_board(encoding, batch, row, board + row * encoding.planes.size() * game.squares());
    const std::span probabilities(policy, encoding.policy_size);
    const float sum = std::accumulate(probabilities.begin(), probabilities.end(), 0.0F);
    for (float& probability : probabilities) probability /= std::max(sum, 1e-9F);
  }
  return file;
}

}  // namespace outflank::model
