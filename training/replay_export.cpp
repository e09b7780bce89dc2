#include "training/replay_export.h"

#include <fmt/core.h>

#include "common/error.h"
#include "common/memory.h"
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
    window.restore(TensorFile::load(directory / entry.file).tensors["examples"], entry.first);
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

void check_room_to_unpack(const Game& game, const Tensor& rows) {
  double each = 0;
  for (const auto& [name, tensor] :
       model::unpack_examples(game, std::span(rows.bytes).first(rows.shape[1])).tensors) {
    each += static_cast<double>(tensor.bytes.size());
  }
  const double room = 0.8 * (available_bytes() - resident_bytes());
  const double needed = each * static_cast<double>(rows.shape[0]);
  if (needed > room) {
    throw InputError(fmt::format("{} examples would take {:.1f} GB of memory; --newest {:.0f} would fit",
                                 rows.shape[0], needed / 1e9, 0.95 * room / each));
  }
}

}  // namespace

TensorFile export_replay(const std::filesystem::path& directory, const model::Weights& weights,
                         std::int64_t newest) {
  const Tensor rows = read_last_rows(directory, weights.game, newest);
  check_room_to_unpack(weights.game, rows);
  TensorFile file = model::unpack_examples(weights.game, rows.bytes);
  for (const auto& [key, value] : weights.file.metadata) {
    if (key.starts_with("game.") || key == "planes" || key == "model.margin_weight")
      file.metadata[key] = value;
  }
  return file;
}

}  // namespace outflank::training
