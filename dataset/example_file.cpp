#include "dataset/example_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "common/error.h"
#include "common/memory.h"
#include "common/settings.h"
#include "mcts/values.h"

namespace outflank::dataset {
namespace {

constexpr const char* kScaleKey = "model.margin_weight";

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

void check_room_to_unpack(const Game& game, std::int64_t count, std::string_view remedy) {
  constexpr double kMostTensorBytes = 4LL << 30;
  double each = 0;
  double largest = 0;
  const std::vector<std::byte> row(model::example_bytes(game));
  for (const auto& [name, tensor] : model::unpack_examples(game, row).tensors) {
    each += static_cast<double>(tensor.bytes.size());
    largest = std::max(largest, static_cast<double>(tensor.bytes.size()));
  }
  const double most =
      std::min(0.8 * (available_bytes() - resident_bytes()) / each, kMostTensorBytes / largest);
  if (static_cast<double>(count) <= most) return;
  throw InputError(fmt::format("{} examples would take {:.1f} GB of memory; {} {:.0f} would fit", count,
                               each * static_cast<double>(count) / 1e9, remedy, 0.95 * most));
}

TensorFile make_example_file(const Game& game, float margin_weight, std::span<const std::byte> rows) {
  TensorFile file = model::unpack_examples(game, rows);
  Game described = game;
  Settings settings;
  settings.section("game", described);
  file.metadata = settings.values();
  file.metadata["planes"] = fmt::format("{}", fmt::join(model::Encoding(game).planes, ","));
  file.metadata[kScaleKey] = fmt::format("{}", margin_weight);
  return file;
}

ExampleFile::ExampleFile(TensorFile file, const Game& game, float margin_weight)
    : file_(std::move(file)), game_(game), encoding_(game) {
  if (!file_.tensors.contains("board"))
    throw InputError("it holds no examples: there is no tensor 'board'. For a model, use start_from");
  if (file_.metadata.contains("game.variant")) {
    Game own;
    Settings settings;
    settings.section("game", own);
    for (const auto& [key, value] : file_.metadata) {
      if (key.starts_with("game.")) settings.set(key, value);
    }
    own.resolve();
    if (own != game) throw InputError(fmt::format("it is for {}, not {}", own.name(), game.name()));
  }
  const std::vector<std::int64_t>& shape = file_.tensors.at("board").shape;
  size_ = shape.empty() ? 0 : shape[0];
  check_shape("board", {size_, std::ssize(encoding_.planes), game.size, game.size});
  check_shape("policy", {size_, encoding_.policy_size});
  check_shape("value", {size_, game.players});
  if (file_.tensors.contains("outcome")) check_shape("outcome", {size_, game.players});
  if (file_.tensors.contains("ownership"))
    check_shape("ownership", {size_, encoding_.values, game.size, game.size});
  read_scale(margin_weight);
}

void ExampleFile::check_shape(const std::string& name, const std::vector<std::int64_t>& shape) const {
  const auto found = file_.tensors.find(name);
  if (found != file_.tensors.end() && found->second.type == Tensor::Type::kFloat &&
      found->second.shape == shape)
    return;
  throw InputError(fmt::format("{} needs a float32 tensor '{}' of shape [{}]", game_.name(), name,
                               fmt::join(shape, ", ")));
}

void ExampleFile::read_scale(float margin_weight) {
  if (!file_.metadata.contains(kScaleKey)) return;
  float own = 0;
  Settings settings;
  settings.number(kScaleKey, own, 0, 1, "");
  settings.set(kScaleKey, file_.metadata.at(kScaleKey));
  if (own == margin_weight) return;
  values_fit_ = own == 1 && game_.players == 2;
  for (int margin = -game_.squares(); values_fit_ && margin <= game_.squares(); ++margin) {
    own_scale_.push_back(mcts::Outcome{game_.squares(), own}(margin));
    wanted_scale_.push_back(mcts::Outcome{game_.squares(), margin_weight}(margin));
  }
}

// Linear between whole margins.
float ExampleFile::converted(float value) const {
  if (own_scale_.empty() || std::isnan(value) || std::abs(value) > 1) return value;
  const auto above =
      std::lower_bound(own_scale_.begin() + 1, own_scale_.end() - 1, value) - own_scale_.begin();
  const float part = (value - own_scale_[above - 1]) / (own_scale_[above] - own_scale_[above - 1]);
  return std::lerp(wanted_scale_[above - 1], wanted_scale_[above], std::clamp(part, 0.0F, 1.0F));
}

// Empty if the file has no such tensor.
std::span<const float> ExampleFile::row(const char* name, std::int64_t number) const {
  const auto found = file_.tensors.find(name);
  if (found == file_.tensors.end()) return {};
  const std::span<const float> all = found->second.as();
  return all.subspan(number * (all.size() / size_), all.size() / size_);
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

  const std::span<const float> policy = row("policy", number);
  float sum = 0;
  model::for_each_square(example.planes.legal, game_.size, [&](int entry, int /*bit*/) {
    require(policy[entry] >= 0 && policy[entry] <= 1.001F, "has a probability outside 0 to 1");
    sum += policy[entry];
  });
  require(sum > 0, "has no probability on a legal move");
  model::for_each_square(example.planes.legal, game_.size,
                         [&](int entry, int bit) { example.set_probability(bit, policy[entry] / sum); });

  const std::span<const float> value = row("value", number);
  const std::span<const float> outcome = row("outcome", number);
  const std::span<const float> ownership = row("ownership", number);
  for (int seat = 0; seat < encoding_.values; ++seat) {
    example.value[seat] = converted(value[seat]);
    example.outcome[seat] = outcome.empty() ? example.value[seat] : converted(outcome[seat]);
    if (ownership.empty()) continue;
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

model::Examples ExampleFile::read(std::int64_t first, std::int64_t last) const {
  return with_rules(game_, [&]<class Rules>(const Rules&) {
    std::vector<model::Example<Rules>> examples;
    for (std::int64_t number = first; number < last; ++number) examples.push_back(read_one<Rules>(number));
    return model::Examples(std::move(examples));
  });
}

}  // namespace outflank::dataset
