// The only code that knows of CUDA.

#include "model/torch/stream.h"

#ifdef OUTFLANK_HAS_CUDA

#include <ATen/cuda/CUDAGraph.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/cuda/CUDAGuard.h>

#include <map>
#include <mutex>

namespace outflank::model {
namespace {

// LibTorch can record one graph at a time, and little else may happen meanwhile. Threads take turns to start
// work, which takes microseconds; they wait for it outside the lock.
std::mutex launch_mutex;

// It is never destroyed: when pinned memory is freed, LibTorch records an event on each stream that used it.
c10::cuda::CUDAStream new_stream(c10::DeviceIndex index) {
  const c10::cuda::CUDAGuard guard(index);
  cudaStream_t stream{};  // not from LibTorch's pool, which would share 32 among all queues
  C10_CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return c10::cuda::getStreamFromExternal(stream, index);
}

class CudaStream final : public Stream {
 public:
  CudaStream(c10::DeviceIndex index, std::string memory_advice)
      : stream_(new_stream(index)), memory_advice_(std::move(memory_advice)) {
    device_ = stream_.device();
  }

  ~CudaStream() override {
    const std::scoped_lock lock(launch_mutex);
    cudaStreamSynchronize(stream_);
    graphs_.clear();
  }

  void run(const Work& work) override {
    const std::scoped_lock lock(launch_mutex);
    const c10::cuda::CUDAStreamGuard guard(stream_);
    try {
      work();
    } catch (const c10::OutOfMemoryError&) {
      throw std::runtime_error(device_.str() + " has run out of memory; " + memory_advice_);
    }
  }

  void repeat(int key, const Work& work) override {
    run([&] {
      if (const auto known = graphs_.find(key); known != graphs_.end()) return known->second->replay();
      work();  // this also lets cuDNN and cuBLAS set themselves up, which they cannot while being recorded
      graphs_[key] = record(work);
    });
  }

  void wait() override { stream_.synchronize(); }

 private:
  // Nothing is computed while recording. A queue's graphs run one at a time, so they share their scratch
  // memory.
  std::unique_ptr<at::cuda::CUDAGraph> record(const Work& work) {
    stream_.synchronize();
    auto graph = std::make_unique<at::cuda::CUDAGraph>();
    graph->capture_begin(scratch_, cudaStreamCaptureModeThreadLocal);
    try {
      work();
    } catch (...) {
      graph->capture_end();
      throw;
    }
    graph->capture_end();
    return graph;
  }

  c10::cuda::CUDAStream stream_;
  std::string memory_advice_;
  at::cuda::MempoolId_t scratch_ = at::cuda::graph_pool_handle();
  std::map<int, std::unique_ptr<at::cuda::CUDAGraph>> graphs_;
};

}  // namespace

std::unique_ptr<Stream> Stream::create(const Device& device, const std::string& memory_advice) {
  if (device.kind != Device::Kind::kCuda) return std::make_unique<Stream>();
  const std::scoped_lock lock(launch_mutex);
  // A first tensor makes LibTorch start CUDA, and its allocator.
  const at::Tensor first =
      at::empty({1}, at::device({at::kCUDA, static_cast<c10::DeviceIndex>(device.index)}));
  return std::make_unique<CudaStream>(first.device().index(), memory_advice);
}

bool has_cuda() { return true; }
int cuda_devices() { return c10::cuda::device_count(); }
std::string cuda_in_use() {
  return std::to_string(CUDART_VERSION / 1000) + "." + std::to_string(CUDART_VERSION % 1000 / 10);
}

}  // namespace outflank::model

#else

namespace outflank::model {

std::unique_ptr<Stream> Stream::create(const Device& /*device*/, const std::string& /*memory_advice*/) {
  return std::make_unique<Stream>();
}

bool has_cuda() { return false; }
int cuda_devices() { return 0; }
std::string cuda_in_use() { return "none"; }

}  // namespace outflank::model

#endif
