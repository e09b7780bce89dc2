#include "training/cluster/broadcast.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace outflank::training {
namespace {

// As MessagePack, which unlike JSON carries paths that are not UTF-8.
void broadcast_map(std::map<std::string, std::string>& map, Ranks& ranks) {
  std::vector<std::uint8_t> bytes = nlohmann::json::to_msgpack(map);
  ranks.broadcast_list(bytes);
  if (!ranks.is_leader()) map = nlohmann::json::from_msgpack(bytes).get<std::map<std::string, std::string>>();
}

}  // namespace

void broadcast_config(RunConfig& config, Ranks& ranks) {
  std::map<std::string, std::string> values = config.values();
  broadcast_map(values, ranks);
  if (ranks.is_leader()) return;
  config.apply(values);
  config.game.resolve();
  config.model.resolve(config.game);
}

void broadcast_window(selfplay::ReplayWindow& window, Ranks& ranks) {
  constexpr std::int64_t kRowsAtOnce = 1 << 17;
  std::array<std::int64_t, 2> range = {window.begin(), window.end()};
  ranks.broadcast(range);
  if (!ranks.is_leader()) window.restart(range[0]);
  for (std::int64_t first = range[0]; first < range[1]; first += kRowsAtOnce) {
    Tensor rows = ranks.is_leader() ? window.rows(first, std::min(first + kRowsAtOnce, range[1])) : Tensor();
    broadcast_tensor(rows, ranks);
    if (!ranks.is_leader()) window.restore(rows, first);
  }
}

void broadcast_weights(std::shared_ptr<const model::Weights>& weights, Ranks& ranks) {
  TensorFile file = weights ? weights->file : TensorFile();
  broadcast_tensors(file, ranks);
  broadcast_map(file.metadata, ranks);
  if (ranks.is_leader() || file.tensors.empty()) return;
  weights =
      std::make_shared<const model::Weights>(model::Weights::from_tensors(std::move(file), "the teacher"));
}

}  // namespace outflank::training
