// What outflank.torch needs: weights as arrays, and the network's shape as model/network.h describes it.

#include "model/weights.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "common/error.h"
#include "model/architecture.h"
#include "model/load.h"
#include "model/pattern/patterns.h"
#include "python/native/bindings.h"
#include "python/native/job_runner.h"
#include "rules/variants.h"

namespace outflank::python {
namespace {

using model::Network;
using Metadata = std::map<std::string, std::string>;

const char* op_name(Network::Op op) {
  using enum Network::Op;
  switch (op) {
    case kPlanes:
      return "planes";
    case kEmbeddingBag:
      return "embedding_bag";
    case kLinear:
      return "linear";
    case kConvolution:
      return "convolution";
    case kRelu:
      return "relu";
    case kClippedRelu:
      return "clipped_relu";
    case kTanh:
      return "tanh";
    case kHardTanh:
      return "hard_tanh";
    case kPickPhase:
      return "pick_phase";
    case kMeanPool:
      return "mean_pool";
    case kMaskedSum:
      return "masked_sum";
    case kAddToChannels:
      return "add_to_channels";
    case kFlatten:
      return "flatten";
    case kConcatenate:
      return "concatenate";
  }
  return "";
}

// The inverse of write_boards().
model::Batch batch_of_boards(const Game& game, const InputArray& boards) {
  const model::Encoding encoding(game);
  const int squares = encoding.size * encoding.size;
  const int planes = static_cast<int>(encoding.planes.size());
  model::Batch batch(encoding);
  std::vector<std::uint64_t> row(encoding.row_words);
  const float* plane = boards.data();
  for (std::size_t board = 0; board < boards.shape(0); ++board) {
    std::ranges::fill(row, 0);
    for (int number = 0; number < encoding.bit_planes; ++number, plane += squares) {
      for (Move square = 0; square < squares; ++square) {
        const int bit = bit_of(square, encoding.size);
        row[number * encoding.words + bit / 64] |= std::uint64_t{plane[square] > 0.5F} << bit % 64;
      }
    }
    for (int word = 0; word < encoding.words; ++word) {
      if ((row[word] & row[encoding.words + word]) != 0)
        throw InputError(fmt::format("board {} has two discs on one square", board));
    }
    const auto counts = std::as_writable_bytes(std::span(row).subspan(encoding.bit_planes * encoding.words));
    for (int number = 0; number < planes - encoding.bit_planes; ++number, plane += squares)
      counts[number] = static_cast<std::byte>(std::lround(*plane * encoding.count_unit));
    with_rules(game, [&]<class Rules>(const Rules&) {
      typename Rules::Input input;
      std::memcpy(static_cast<void*>(&input), row.data(), sizeof input);
      batch.add(input);
    });
  }
  return batch;
}

// A network without its numbers.
class Shape {
 public:
  // Its op, inputs, layer, limit, plane and channels.
  using Node = std::tuple<std::string, std::vector<int>, std::string, float, int, int>;

  explicit Shape(const Metadata& metadata) {
    model::ModelOptions options;
    std::tie(game_, options) = model::read_description(metadata);
    network_ = model::describe_network(game_, options);
  }

  [[nodiscard]] Game game() const { return game_; }

  [[nodiscard]] std::vector<Node> nodes() const {
    std::vector<Node> nodes;
    for (const Network::Node& node : network_.nodes())
      nodes.emplace_back(op_name(node.op), node.inputs, node.layer, node.limit, node.plane, node.channels);
    return nodes;
  }

  [[nodiscard]] std::tuple<int, int, int> heads() const {
    return {network_.logits, network_.value, network_.ownership};
  }

  // The rows of the embedding table that boards pick: [batch, bag, field].
  [[nodiscard]] nb::ndarray<nb::numpy, std::int32_t> embedding_rows(const InputArray& boards) const {
    const model::Encoding& encoding = network_.encoding();
    const std::vector<std::int64_t> shape = shape_of(boards);
    const std::array<std::int64_t, 3> board = {std::ssize(encoding.planes), game_.size, game_.size};
    if (shape.empty() || !std::ranges::equal(std::span(shape).subspan(1), board))
      throw InputError(fmt::format("the boards have the shape {}, and each must be {}", shape, board));
    const model::SparseFeatures& features = network_.features().value();
    const std::size_t bags = features.bags;
    auto rows = std::make_unique<std::vector<std::int32_t>>(boards.shape(0) * bags * features.fields.size());
    JobRunner().run([&] { features.make_encoder()(batch_of_boards(game_, boards), *rows); });
    const nb::capsule owner(
        rows.get(), [](void* held) noexcept { delete static_cast<std::vector<std::int32_t>*>(held); });
    return {rows.release()->data(), {boards.shape(0), bags, features.fields.size()}, owner};
  }

 private:
  Game game_;
  Network network_{Game()};
};

std::pair<Arrays, Metadata> unpack(model::Weights weights) {
  Metadata metadata = weights.file.metadata;
  return {to_numpy(std::move(weights.file)), std::move(metadata)};
}

std::pair<Arrays, Metadata> load_weights(const std::filesystem::path& path) {
  model::Weights weights;
  JobRunner().run([&] { weights = model::load_weights(path); });
  return unpack(std::move(weights));
}

std::pair<Arrays, Metadata> initial_weights(const Game& game, std::uint64_t seed, const Options& given) {
  model::ModelOptions options;
  Settings settings;
  options.declare(settings);
  set_options(settings, given);
  return unpack(model::Weights::initial(game, options, Random(seed)));
}

void save_weights(const std::filesystem::path& path, const std::map<std::string, InputArray>& arrays,
                  const Metadata& metadata) {
  if (path.extension() != ".safetensors")
    throw InputError(fmt::format("{}: a file of weights must end in .safetensors", path.string()));
  TensorFile file{.metadata = metadata};
  for (const auto& [name, array] : arrays) {
    Tensor& tensor = file.tensors[name] = Tensor::zeros(shape_of(array));
    std::copy_n(array.data(), array.size(), tensor.as().begin());
  }
  JobRunner().run([&] { model::Weights::from_tensors(std::move(file), path.string()).file.save(path); });
}

}  // namespace

void bind_weights(nb::module_& module) {
  module.attr("LARGEST_EMBEDDING") = model::kLargestEmbedding;
  module.attr("NORM_EPSILON") = model::kNormEpsilon;
  nb::class_<Shape>(module, "Shape")
      .def(nb::init<const Metadata&>(), "metadata"_a)
      .def_prop_ro("game", &Shape::game)
      .def_prop_ro("nodes", &Shape::nodes)
      .def_prop_ro("heads", &Shape::heads)
      .def("embedding_rows", &Shape::embedding_rows, "boards"_a);
  module.def("load_weights", load_weights, "model"_a);
  module.def("initial_weights", initial_weights, "game"_a, "seed"_a, "options"_a);
  module.def("save_weights", save_weights, "path"_a, "tensors"_a, "metadata"_a);
}

}  // namespace outflank::python
