// The only code that knows of CUDA.

#include "model/torch/stream.h"

#ifdef OUTFLANK_HAS_CUDA

#include <ATen/cuda/CUDAGraph.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAFunctions.h>
#include <c10/cuda/CUDAGuard.h>

#include <algorithm>
#include <mutex>
#include <vector>

namespace outflank::model {
namespace {

// LibTorch can record one graph at a time, and little else may happen meanwhile. Threads take turns to start
// work, which takes microseconds; they wait for it outside the lock.
std::mutex launch_mutex;

// After a failed recording, LibTorch's allocator may believe that it is still under way. So no other is
// tried.
bool recording_has_failed = false;

// A stream is never destroyed: when pinned memory is freed, LibTorch records an event on each stream that
// used it. LibTorch also keeps a workspace and cached memory for each. So those that are given up wait here,
// under launch_mutex, to be used again.
std::vector<c10::cuda::CUDAStream> idle_streams;

c10::cuda::CUDAStream take_stream(c10::DeviceIndex index) {
  const auto idle = std::ranges::find(idle_streams, index, &c10::cuda::CUDAStream::device_index);
  if (idle != idle_streams.end()) {
    const c10::cuda::CUDAStream stream = *idle;
    idle_streams.erase(idle);
    return stream;
  }
  const c10::cuda::CUDAGuard guard(index);
  cudaStream_t stream{};  // not from LibTorch's pool, which would share 32 among all of ours
  C10_CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return c10::cuda::getStreamFromExternal(stream, index);
}

class CudaStream final : public Stream {
 public:
  CudaStream(at::Device device, bool plain, std::string memory_advice)
      : Stream(plain, device),
        stream_(take_stream(device.index())),
        memory_advice_(std::move(memory_advice)) {
    const c10::cuda::CUDAGuard guard(device);
    C10_CUDA_CHECK(cudaEventCreateWithFlags(&done_, cudaEventBlockingSync | cudaEventDisableTiming));
  }

  ~CudaStream() override {
    const std::scoped_lock lock(launch_mutex);
    cudaStreamSynchronize(stream_);
    graphs_.clear();
    cudaEventDestroy(done_);
    idle_streams.push_back(stream_);
  }

  void run(const Work& work) override {
    const std::scoped_lock lock(launch_mutex);
    const c10::cuda::CUDAStreamGuard guard(stream_);
    try {
      work();
    } catch (const c10::OutOfMemoryError&) {
      throw std::runtime_error(stream_.device().str() + " has run out of memory; " + memory_advice_);
    }
  }

  // Waiting for a stream spins. Waiting for a blocking event sleeps, and leaves the core to the searches.
  void wait() override {
    const c10::cuda::CUDAGuard guard(stream_.device());
    C10_CUDA_CHECK(cudaEventRecord(done_, stream_));
    C10_CUDA_CHECK(cudaEventSynchronize(done_));
  }

 private:
  // A stream's graphs run one at a time, so they share their scratch memory.
  Work record(const Work& work) override {
    if (recording_has_failed) return {};
    wait();
    // A graph cannot use the memory that the first run has left in the cache, and would take as much again.
    c10::cuda::CUDACachingAllocator::emptyCache();
    auto graph = std::make_unique<at::cuda::CUDAGraph>();
    try {
      graph->capture_begin(scratch_, cudaStreamCaptureModeThreadLocal);
      work();
      graph->capture_end();
    } catch (...) {
      abandon(graph.release());
      throw;
    }
    graphs_.push_back(std::move(graph));
    return [recorded = graphs_.back().get()] { recorded->replay(); };
  }

  // Takes the stream out of its recording. The graph is never destroyed, which is not safe after a failure.
  void abandon(at::cuda::CUDAGraph* graph) {
    recording_has_failed = true;
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    cudaStreamIsCapturing(stream_, &status);
    try {
      if (status != cudaStreamCaptureStatusNone) graph->capture_end();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): only the first error names the cause
    }
    cudaGetLastError();  // or the next kernel's launch would report it
  }

  c10::cuda::CUDAStream stream_;
  std::string memory_advice_;
  cudaEvent_t done_{};
  at::cuda::MempoolId_t scratch_ = at::cuda::graph_pool_handle();
  std::vector<std::unique_ptr<at::cuda::CUDAGraph>> graphs_;
};

}  // namespace

std::unique_ptr<Stream> Stream::create(const Device& device, const std::string& memory_advice) {
  if (device.kind != Device::Kind::kCuda) return std::make_unique<Stream>(device.plain);
  const std::scoped_lock lock(launch_mutex);
  // A first tensor makes LibTorch start CUDA, and its allocator.
  const at::Tensor first =
      at::empty({1}, at::device({at::kCUDA, static_cast<c10::DeviceIndex>(device.index)}));
  return std::make_unique<CudaStream>(first.device(), device.plain, memory_advice);
}

bool has_cuda() { return true; }
int cuda_devices() { return c10::cuda::device_count(); }
std::string cuda_in_use() {
  return std::to_string(CUDART_VERSION / 1000) + "." + std::to_string(CUDART_VERSION % 1000 / 10);
}

}  // namespace outflank::model

#else

namespace outflank::model {

std::unique_ptr<Stream> Stream::create(const Device& device, const std::string& /*memory_advice*/) {
  return std::make_unique<Stream>(device.plain);
}

bool has_cuda() { return false; }
int cuda_devices() { return 0; }
std::string cuda_in_use() { return "none"; }

}  // namespace outflank::model

#endif
