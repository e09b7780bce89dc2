#include "dataset/example_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "common/error.h"
#include "common/system.h"
#include "rules/game_metadata.h"

namespace outflank::dataset {
namespace {

constexpr std::array kWeightNames = {"policy_weight", "value_weight", "ownership_weight"};

// The entries that pass a test, as a set of squares.
template <class Bits, class Test>
Bits squares_where(std::span<const float> plane, int size, Test test) {
  Bits bits{};
  for (int square = 0; square < size * size; ++square) {
    if (test(plane[square])) bits |= single<Bits>(bit_of(square, size));
  }
  return bits;
}

bool is_marked(float entry) { return entry > 0.5F; }

// The inverse of model::write_planes().
template <class Rules>
typename Rules::Input read_planes(const model::Encoding& encoding, std::span<const float> board) {
  using Bits = typename Rules::Bits;
  const int squares = encoding.size * encoding.size;
  std::array<std::byte, sizeof(typename Rules::Input)> bytes{};
  for (int plane = 0; plane < encoding.bit_planes; ++plane) {
    const Bits bits = squares_where<Bits>(board.subspan(plane * squares), encoding.size, is_marked);
    std::memcpy(&bytes[plane * sizeof bits], &bits, sizeof bits);
  }
  for (int plane = encoding.bit_planes; plane < std::ssize(encoding.planes); ++plane) {
    const float count = std::fmin(std::fmax(board[plane * squares] * encoding.count_unit, 0.0F), 255.0F);
    bytes[encoding.bit_planes * sizeof(Bits) + plane - encoding.bit_planes] =
        static_cast<std::byte>(std::lround(count));
  }
  auto planes = std::bit_cast<typename Rules::Input>(bytes);
  // A position without a legal square asks for one of the choices, which have no place on the board.
  const int choices = planes.legal ? 0 : encoding.choices;
  for (int choice = 0; choice < choices; ++choice)
    planes.legal |= single<Bits>(bit_of(squares + choice, encoding.size));
  return planes;
}

}  // namespace

std::int64_t most_examples_in_file(const Game& game) {
  const std::size_t board =
      sizeof(float) * model::Encoding(game).planes.size() * game.squares();  // the largest
  return static_cast<std::int64_t>(Tensor::kMostBytes / board);
}

void check_room_to_unpack(const Game& game, std::int64_t count, std::string_view remedy) {
  double each = 0;
  const std::vector<std::byte> row(model::example_bytes(game));
  for (const auto& [name, tensor] : model::unpack_examples(game, row).tensors)
    each += static_cast<double>(tensor.bytes.size());
  const double most = std::min(0.8 * (available_bytes() - resident_bytes()) / each,
                               static_cast<double>(most_examples_in_file(game)));
  if (static_cast<double>(count) <= most) return;
  throw InputError(fmt::format("{} examples would take {:.1f} GB of memory; {} {:.0f} would fit", count,
                               each * static_cast<double>(count) / 1e9, remedy, 0.95 * most));
}

TensorFile make_example_file(const Game& game, const model::ValueScale& scale,
                             std::span<const std::byte> rows) {
  TensorFile file = model::unpack_examples(game, rows);
  file.metadata = metadata_of(game);
  file.metadata["planes"] = fmt::format("{}", fmt::join(model::Encoding(game).planes, ","));
  file.metadata.merge(scale.metadata());
  return file;
}

ExampleFile::ExampleFile(TensorFile file, const Game& game, const model::ValueScale& scale)
    : file_(std::move(file)), game_(game), encoding_(game), wanted_scale_(scale) {
  if (!file_.tensors.contains("board"))
    throw InputError("it holds no examples: there is no tensor 'board'. For a model, use start_from");
  if (const Game own = game_named_in(file_.metadata).value_or(game); own != game)
    throw InputError(fmt::format("it is for {}, not {}", own.name(), game.name()));
  const std::vector<std::int64_t>& shape = file_.tensors.at("board").shape;
  size_ = shape.empty() ? 0 : shape[0];
  check_shape("board", {size_, std::ssize(encoding_.planes), game.size, game.size});
  check_shape("policy", {size_, encoding_.policy_size});
  check_shape("value", {size_, game.players});
  if (file_.tensors.contains("outcome")) check_shape("outcome", {size_, game.players});
  if (file_.tensors.contains("ownership"))
    check_shape("ownership", {size_, encoding_.values, game.size, game.size});
  for (const char* const name : kWeightNames) {
    if (file_.tensors.contains(name)) check_shape(name, {size_});
  }
  read_scale();
}

void ExampleFile::check_shape(const std::string& name, const std::vector<std::int64_t>& shape) const {
  const auto found = file_.tensors.find(name);
  if (found != file_.tensors.end() && found->second.type == Tensor::Type::kFloat &&
      found->second.shape == shape)
    return;
  throw InputError(fmt::format("{} needs a float32 tensor '{}' of shape [{}]", game_.name(), name,
                               fmt::join(shape, ", ")));
}

// A file that states no scale has the run's mix of the margin and the result, through the tanh.
void ExampleFile::read_scale() {
  file_.metadata.try_emplace("model.margin_weight", fmt::format("{}", wanted_scale_.margin_weight));
  own_scale_ = model::ValueScale::from_metadata(file_.metadata, game_);
  if (own_scale_.margin_weight == wanted_scale_.margin_weight) return;
  if (own_scale_.margin_weight == 1 && game_.players == 2) return;
  throw InputError(
      fmt::format("its values are for model.margin_weight {0}, and cannot be turned into this run's {1}. "
                  "Train with {0}, or "
                  "`label` the games again",
                  own_scale_.margin_weight, wanted_scale_.margin_weight));
}

float ExampleFile::converted(float value, int empties) const {
  if (own_scale_ == wanted_scale_ || own_scale_.margin_weight < 1 || !(std::abs(value) <= 1)) return value;
  return wanted_scale_.value(own_scale_.discs(value, empties));
}

// Empty if the file has no such tensor.
std::span<const float> ExampleFile::row(const char* name, std::int64_t number) const {
  const auto found = file_.tensors.find(name);
  if (found == file_.tensors.end()) return {};
  const std::span<const float> all = found->second.as();
  return all.subspan(number * (all.size() / size_), all.size() / size_);
}

template <class Rules>
void ExampleFile::read_values(std::int64_t number, model::Example<Rules>& example) const {
  const int empties = game_.squares() - count(example.planes.board.mover | example.planes.board.opponent);
  const std::span<const float> value = row("value", number);
  const std::span<const float> outcome = row("outcome", number);
  for (int seat = 0; seat < encoding_.values; ++seat) {
    example.value[seat] = converted(value[seat], empties);
    example.outcome[seat] = outcome.empty() ? example.value[seat] : converted(outcome[seat], 0);
  }
  // No margin reaches 1 through the tanh, so that is a win without a score.
  if (own_scale_.linear || own_scale_.margin_weight < 1 || game_.players > 2 || std::abs(value[0]) != 1)
    return;
  example.value[0] = example.outcome[0] = wanted_scale_.value(Score{static_cast<int>(value[0])});
  example.weights.value_is_bound = 1;
}

template <class Rules>
model::Example<Rules> ExampleFile::read_one(std::int64_t number) const {
  using Bits = typename Rules::Bits;
  const auto require = [&](bool condition, const char* fault) {
    if (!condition) throw InputError(fmt::format("example {} {}", number + 1, fault));
  };
  model::Example<Rules> example{read_planes<Rules>(encoding_, row("board", number))};
  const auto& [mover, opponent] = example.planes.board;
  require(example.planes.legal && !(mover & opponent) && !((mover | opponent) & example.planes.legal),
          "has no legal move, or a square that is marked twice");

  const auto weight = [&](const char* name) {
    const float fraction = row(name, number).empty() ? 1 : row(name, number)[0];
    require(fraction >= 0 && fraction <= 1, "has a weight outside 0 to 1");
    return static_cast<std::uint16_t>(std::lround(fraction * model::TargetWeights::kFull));
  };
  example.weights = {weight(kWeightNames[0]), weight(kWeightNames[1]), weight(kWeightNames[2])};

  const std::span<const float> policy = row("policy", number);
  float sum = 0;
  model::for_each_square(example.planes.legal, game_.size, [&](int entry, int /*bit*/) {
    require(policy[entry] >= 0 && policy[entry] <= 1.001F, "has a probability outside 0 to 1");
    sum += policy[entry];
  });
  require(sum > 0 || example.weights.policy == 0, "has no probability on a legal move");
  model::for_each_square(example.planes.legal, game_.size, [&](int entry, int bit) {
    example.set_probability(bit, policy[entry] / std::max(sum, 1e-30F));
  });

  read_values(number, example);
  const std::span<const float> ownership = row("ownership", number);
  if (std::ranges::all_of(ownership, [](float owner) { return owner == 0; })) example.weights.ownership = 0;
  for (int seat = 0; seat < encoding_.values && !ownership.empty(); ++seat) {
    example.final_discs[seat] =
        squares_where<Bits>(ownership.subspan(seat * game_.squares()), game_.size, is_marked);
  }
  if (!ownership.empty() && encoding_.values == 1)
    example.final_discs[1] =
        squares_where<Bits>(ownership, game_.size, [](float x) { return is_marked(-x); });
  require(example.is_sound(board_area<Bits>(game_.size), game_.size),
          "has a value outside -1 to 1, or planes that are no position");
  return example;
}

// A game's next position has the same squares taken, and at most one more.
std::int64_t ExampleFile::next_game(std::int64_t number) const {
  const int squares = game_.squares();
  const auto follows = [&](std::span<const float> board, std::span<const float> before) {
    int placed = 0;
    for (int square = 0; square < squares; ++square) {
      const bool is_taken = is_marked(board[square] + board[squares + square]);
      const bool was_taken = is_marked(before[square] + before[squares + square]);
      if (was_taken && !is_taken) return false;
      placed += is_taken && !was_taken ? 1 : 0;
    }
    return placed <= 1;
  };
  while (number > 0 && number < size_ && follows(row("board", number), row("board", number - 1))) ++number;
  return number;
}

model::Examples ExampleFile::read(std::int64_t first, std::int64_t last) const {
  return with_rules(game_, [&]<class Rules>(const Rules&) {
    std::vector<model::Example<Rules>> examples;
    for (std::int64_t number = first; number < last; ++number) examples.push_back(read_one<Rules>(number));
    return model::Examples(std::move(examples));
  });
}

}  // namespace outflank::dataset
