#include "model/torch/network.h"

#include <ATen/Parallel.h>

#include <mutex>

#include "model/softmax.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace outflank::model {

at::Tensor view_of(const Tensor& tensor) {
  return at::from_blob(const_cast<float*>(tensor.as().data()), tensor.shape, at::kFloat);
}

TorchTensors views_of(const TensorFile& file) {
  TorchTensors views;
  for (const auto& [name, tensor] : file.tensors) views[name] = view_of(tensor);
  return views;
}

void prepare_thread_for_torch() {
  thread_local bool prepared = false;
  if (prepared) return;
  prepared = true;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  at::set_num_threads(1);  // OpenMP and MKL keep this for each thread
#ifdef __GLIBC__
  // By default every large tensor is mapped afresh, and faulting its pages in costs as much as the
  // arithmetic.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

void read_outputs(const Encoding& encoding, const float* outputs, Batch& batch) {
  with_layout(encoding.size, [&]<class Bits>(Bits) {
    for (int row = 0; row < batch.size(); ++row, outputs += encoding.policy_size + encoding.values) {
      std::size_t moves = 0;
      for_each_square(batch.planes<Bits>(row).legal, encoding.size,
                      [&](int square, int /*bit*/) { batch.priors(row)[moves++] = outputs[square]; });
      softmax(batch.priors(row).first(moves));
      std::copy_n(outputs + encoding.policy_size, encoding.values, batch.values(row).begin());
    }
  });
}

std::unique_ptr<Network> make_network(const Game& game, const ModelOptions& options, TorchTensors tensors) {
  return (options.is_pattern() ? make_pattern_network : make_resnet)(game, options, std::move(tensors));
}

}  // namespace outflank::model
