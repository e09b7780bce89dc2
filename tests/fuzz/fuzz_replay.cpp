// Any bytes must give a one-line InputError or a 4x4 replay window that is safe to learn from.

#include "selfplay/replay.h"
#include "tests/fuzz/bytes.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace outflank;
  const Game game{.size = 4};
  selfplay::ReplayWindow window(game, {});
  const auto restore = [&] {
    window.restore(TensorFile::load(file_holding(data, size)).tensors["examples"], 0);
  };
  if (!accepts(restore) || window.size() == 0) return 0;
  model::Examples examples = model::no_examples(game);
  window.sample(64, Random(), examples);
  model::unpack_examples(game, window.rows(0, window.end()).bytes);
  return 0;
}
