// The resnet's inference on a GPU: half precision, with batch norm folded away. The trees stay on the CPU's
// threads, and each evaluator has a stream of its own, so that many batches are in flight at once.

#include <algorithm>
#include <bit>
#include <list>
#include <mutex>

#include "model/fold.h"
#include "model/outputs.h"
#include "model/torch/backend.h"
#include "model/torch/device_input.h"

namespace outflank::model {
namespace {

constexpr const char* kInferenceAdvice = "lower selfplay.batch_size or threads";

// One batch's way to the device and back.
class Lane {
 public:
  Lane(const Weights& weights, const TorchTensors& tensors, const Device& device)
      : encoding_(weights.game),
        network_(weights, tensors),
        stream_(Stream::create(device, kInferenceAdvice)) {}

  // A recorded graph has fixed shapes, so a batch is rounded up to one of a few sizes.
  void send(const Batch& batch) {
    const auto rows = static_cast<int>(std::bit_ceil(std::max<unsigned>(batch.size(), 64)));
    prepare_thread_for_torch();
    stream_->run([&] {
      if (!buffers_.contains(rows)) buffers_.emplace(rows, allocate(rows));
      in_use_ = &buffers_.at(rows);
      in_use_->input.send(batch);
    });
    stream_->repeat(rows, [&] {
      const Mode mode = stream_->is_plain() ? Mode::kInference : Mode::kFusedInference;
      const Outputs outputs = network_.forward(in_use_->input.expand(), mode);
      in_use_->outputs.copy_(at::cat({outputs.logits, outputs.value}, 1));
    });
    stream_->run([&] { in_use_->host_outputs.copy_(in_use_->outputs, /*non_blocking=*/true); });
  }

  void receive(Batch& batch) {
    stream_->wait();
    read_outputs(encoding_, in_use_->host_outputs.data_ptr<float>(), batch);
  }

 private:
  struct Buffers {
    DeviceInput input;
    at::Tensor outputs;
    at::Tensor host_outputs;
  };

  [[nodiscard]] Buffers allocate(int rows) const {
    const int columns = encoding_.policy_size + encoding_.values;
    return {DeviceInput(encoding_, rows, *stream_, stream_->reduced(at::kHalf)),
            at::empty({rows, columns}, stream_->on_device(at::kFloat)),
            at::empty({rows, columns}, stream_->on_host(at::kFloat))};
  }

  Encoding encoding_;
  TorchNetwork network_;
  std::map<int, Buffers> buffers_;  // by rows
  const Buffers* in_use_ = nullptr;
  std::unique_ptr<Stream> stream_;  // last, so that its work is over before the tensors go
};

// The network's tensors on the device, and the lanes that have recorded their addresses. Lanes are slow to
// make, so evaluators borrow them.
class SharedNetwork final : public DeviceNetwork, public std::enable_shared_from_this<SharedNetwork> {
 public:
  SharedNetwork(std::shared_ptr<const Weights> weights, const Device& device)
      : weights_(std::move(weights)),
        device_(device),
        stream_(Stream::create(device, "make the model smaller")) {}

  void load() override {
    prepare_thread_for_torch();
    const TensorFile folded = fold_norms(*weights_);
    const TorchTensors prepared = for_device(describe_network(weights_->game, weights_->options),
                                             views_of(folded), stream_->reduced(at::kHalf));
    stream_->run([&] {
      for (const auto& [name, tensor] : prepared) {
        at::Tensor& there = tensors_[name];
        if (!there.defined()) there = at::empty_like(tensor, stream_->on_device(tensor.scalar_type()));
        there.copy_(tensor);
      }
    });
    stream_->wait();
  }

  std::unique_ptr<Evaluator> evaluator() override { return std::make_unique<Borrower>(shared_from_this()); }

 private:
  class Borrower final : public Evaluator {
   public:
    explicit Borrower(std::shared_ptr<SharedNetwork> owner) : owner_(std::move(owner)) {
      const std::scoped_lock lock(owner_->mutex_);
      auto& idle = owner_->idle_;
      if (idle.empty()) idle.emplace_back(*owner_->weights_, owner_->tensors_, owner_->device_);
      lane_.splice(lane_.end(), idle, idle.begin());
    }

    ~Borrower() override {
      const std::scoped_lock lock(owner_->mutex_);
      if (!in_flight_) owner_->idle_.splice(owner_->idle_.end(), lane_);
    }

    void start(const Batch& batch) override {
      in_flight_ = true;
      lane_.front().send(batch);
    }

    void evaluate(Batch& batch) override {
      if (!in_flight_) start(batch);
      lane_.front().receive(batch);
      in_flight_ = false;
    }

   private:
    std::shared_ptr<SharedNetwork> owner_;
    std::list<Lane> lane_;  // just one
    bool in_flight_ = false;
  };

  std::shared_ptr<const Weights> weights_;
  Device device_;
  std::unique_ptr<Stream> stream_;
  TorchTensors tensors_;
  std::mutex mutex_;
  std::list<Lane> idle_;
};

}  // namespace

std::shared_ptr<DeviceNetwork> make_device_network(std::shared_ptr<const Weights> weights,
                                                   const Device& device) {
  return std::make_shared<SharedNetwork>(std::move(weights), device);
}

}  // namespace outflank::model
