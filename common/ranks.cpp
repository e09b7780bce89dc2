#include "common/ranks.h"

namespace outflank::inline common {

void broadcast_tensor(Tensor& tensor, Ranks& ranks) {
  ranks.broadcast(tensor.type);
  ranks.broadcast_list(tensor.shape);
  ranks.broadcast_list(tensor.bytes);
}

void broadcast_tensors(TensorFile& file, Ranks& ranks) {
  std::vector<std::string> names;
  names.reserve(file.tensors.size());
  for (const auto& entry : file.tensors) names.push_back(entry.first);
  std::size_t count = names.size();
  ranks.broadcast(count);
  names.resize(count);
  for (std::string& name : names) {
    ranks.broadcast_list(name);
    broadcast_tensor(file.tensors[name], ranks);
  }
}

}  // namespace outflank::inline common
