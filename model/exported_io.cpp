#include "model/exported_io.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/error.h"

namespace outflank::model {
namespace {

constexpr float kRounding = 1e-3F;

void check(const char* name, const ArrayView& array, int rows, int columns, float lowest,
           const char* meaning) {
  if (array.shape != std::vector<std::int64_t>{rows, columns}) {
    throw InputError(fmt::format("the {} has the shape [{}], and for this batch it must be [{}, {}]", name,
                                 fmt::join(array.shape, ", "), rows, columns));
  }
  for (const float number : std::span(array.data, static_cast<std::size_t>(rows) * columns)) {
    if (std::isnan(number)) throw InputError(fmt::format("the {} holds NaN", name));
    if (number < lowest || number > 1 + kRounding)
      throw InputError(fmt::format("the {} holds {:g}, and must be {}", name, number, meaning));
  }
}

}  // namespace

void write_boards(const Encoding& encoding, const Batch& batch, float* out) {
  const std::size_t board = encoding.planes.size() * encoding.size * encoding.size;
  for (int row = 0; row < batch.size(); ++row) write_board(encoding, batch, row, out + row * board);
}

void read_exported_outputs(const Encoding& encoding, const ArrayView& policy, const ArrayView& value,
                           Batch& batch) {
  const int players = std::max(2, encoding.values);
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

}  // namespace outflank::model
