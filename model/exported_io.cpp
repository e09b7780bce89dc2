#include "model/exported_io.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/error.h"
#include "model/weights.h"
#include "rules/game_metadata.h"

namespace outflank::model {
namespace {

constexpr float kRounding = 1e-3F;

void check(const char* name, const ArrayView& array, int rows, int columns, float lowest,
           const char* meaning) {
  const bool is_flat = columns == 1 && array.shape == std::vector<std::int64_t>{rows};
  if (!is_flat && array.shape != std::vector<std::int64_t>{rows, columns}) {
    throw InputError(fmt::format("the {} has the shape [{}], and for this batch it must be [{}, {}]", name,
                                 fmt::join(array.shape, ", "), rows, columns));
  }
  for (const float number : std::span(array.data, static_cast<std::size_t>(rows) * columns)) {
    if (std::isnan(number)) throw InputError(fmt::format("the {} holds NaN", name));
    if (number < lowest || number > 1 + kRounding)
      throw InputError(fmt::format("the {} holds {:g}, and must be {}", name, number, meaning));
  }
}

class OutsideEvaluator final : public Evaluator {
 public:
  OutsideEvaluator(OutsideNetwork network, const Game& game, const std::string& file)
      : network_(std::move(network)), encoding_(game), label_(file + ", as a model for " + game.name()) {}

  void evaluate(Batch& batch) override {
    if (batch.size() == 0) return;
    Tensor boards =
        Tensor::zeros({batch.size(), std::ssize(encoding_.planes), encoding_.size, encoding_.size});
    write_boards(encoding_, batch, boards.as().data());
    try {
      const auto [policy, value] = network_(boards);
      read_exported_outputs(encoding_, {policy.as().data(), policy.shape}, {value.as().data(), value.shape},
                            batch);
    } catch (const InputError& error) {
      throw InputError(label_ + ": " + error.what());
    }
  }

 private:
  OutsideNetwork network_;
  Encoding encoding_;
  std::string label_;
};

}  // namespace

void write_boards(const Encoding& encoding, const Batch& batch, float* out) {
  const std::size_t board = encoding.planes.size() * encoding.size * encoding.size;
  for (int row = 0; row < batch.size(); ++row) write_board(encoding, batch, row, out + row * board);
}

void read_exported_outputs(const Encoding& encoding, const ArrayView& policy, const ArrayView& value,
                           Batch& batch) {
  const bool is_movers_alone =
      encoding.values == 1 && (value.shape.size() == 1 || (value.shape.size() == 2 && value.shape[1] == 1));
  const int players = is_movers_alone ? 1 : std::max(2, encoding.values);
  check("policy", policy, batch.size(), encoding.policy_size, 0, "probabilities from 0 to 1, not logits");
  check("value", value, batch.size(), players, -1 - kRounding, "from -1 to 1");
  with_layout(encoding.size, [&]<class Bits>(Bits) {
    for (int row = 0; row < batch.size(); ++row) {
      std::size_t moves = 0;
      for_each_square(batch.planes<Bits>(row).legal, encoding.size, [&](int entry, int /*bit*/) {
        batch.priors(row)[moves++] = policy.data[row * encoding.policy_size + entry];
      });
      const std::span<float> priors = batch.priors(row).first(moves);
      const float sum = std::accumulate(priors.begin(), priors.end(), 0.0F);
      for (float& prior : priors) prior = sum > 0 ? prior / sum : 1 / static_cast<float>(moves);
      for (int seat = 0; seat < encoding.values; ++seat)
        batch.values(row)[seat] = std::clamp(value.data[row * players + seat], -1.0F, 1.0F);
    }
  });
}

Model outside_model(const std::string& file, const std::map<std::string, std::string>& metadata,
                    const std::optional<Game>& game, const OutsideNetwork& network) {
  Model model;
  try {
    model.game = game_named_in(metadata).value_or(game.value_or(Game()));
    model.scale = ValueScale::from_metadata(metadata, model.game);
    model.search_settings = Weights{.file = {.metadata = metadata}}.search_settings();
  } catch (const InputError& error) {
    throw InputError(file + ": in its metadata, " + error.what());
  }
  model.exact = model.fast = [network, played = model.game, file] {
    return std::make_unique<OutsideEvaluator>(network, played, file);
  };

  // A trial finds most faults before any game starts, a batch size that tracing has fixed among them.
  for (const int rows : {1, 3}) {
    Batch batch = batch_of(model.game, std::vector(rows, Position(model.game)));
    model.exact()->evaluate(batch);
  }
  return model;
}

}  // namespace outflank::model
