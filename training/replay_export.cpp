#include "training/replay_export.h"

#include "common/error.h"
#include "dataset/example_file.h"
#include "selfplay/replay.h"
#include "training/checkpoint/manifest.h"

namespace outflank::training {
namespace {

// The examples as they are stored, a row of bytes each.
Tensor read_rows(const std::filesystem::path& directory, const Manifest& save, const Game& game,
                 std::int64_t newest) {
  if (save.replay.empty()) throw InputError(directory.string() + " has saved no examples yet");
  selfplay::ReplayWindow window(game, {});
  window.restart(newest > 0 ? std::max(save.replay_begin, save.replay.back().last - newest)
                            : save.replay_begin);
  for (const Manifest::ReplayFile& entry : save.replay) {
    if (entry.last <= window.begin()) continue;
    window.restore(std::move(TensorFile::load(directory / entry.file).tensors["examples"]), entry.first);
  }
  return window.rows(window.begin(), window.end());
}

// A live run drops its oldest replay files at each save. If one has come between, start again from that.
Tensor read_last_rows(const std::filesystem::path& directory, const Game& game, std::int64_t newest) {
  while (true) {
    const Manifest save = Manifest::read(directory);
    try {
      return read_rows(directory, save, game, newest);
    } catch (const InputError&) {
      if (Manifest::read(directory).saves == save.saves) throw;
    }
  }
}

}  // namespace

TensorFile export_replay(const std::filesystem::path& directory, const model::Weights& weights,
                         std::int64_t newest) {
  const Tensor rows = read_last_rows(directory, weights.game, newest);
  dataset::check_room_to_unpack(weights.game, rows.shape[0], "--newest");
  return dataset::make_example_file(weights.game, weights.scale(), rows.bytes);
}

}  // namespace outflank::training
