#include "model/torch/network.h"

#include <ATen/Parallel.h>

#include <mutex>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace outflank {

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

std::unique_ptr<Network> make_network(const Game& game, const ModelOptions& options, TorchTensors tensors) {
  return (options.is_pattern() ? make_pattern_network : make_resnet)(game, options, std::move(tensors));
}

}  // namespace outflank
