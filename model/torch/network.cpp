#include "model/torch/network.h"

#include <ATen/Parallel.h>

#include <array>
#include <mutex>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace outflank::model {
namespace {

bool is_training(Mode mode) { return mode == Mode::kTraining || mode == Mode::kTrainingAndTracking; }

}  // namespace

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

TorchNetwork::TorchNetwork(Network network, TorchTensors tensors)
    : network_(std::move(network)),
      tensors_(std::move(tensors)),
      inference_readers_(network_.last_readers({network_.logits, network_.value})),
      training_readers_(network_.last_readers({network_.logits, network_.value, network_.ownership})) {
  if (network_.features()) encoder_ = network_.features()->make_encoder();
}

at::Tensor TorchNetwork::encode(const Batch& batch) {
  if (const auto& features = network_.features()) {
    at::Tensor rows = at::empty({batch.size(), features->bags, std::ssize(features->fields)}, at::kInt);
    encoder_(batch, {rows.data_ptr<std::int32_t>(), static_cast<std::size_t>(rows.numel())});
    return rows;
  }
  // Channels lie last in memory, where convolutions are fastest.
  const int size = network_.encoding().size;
  const int channels = network_.nodes()[0].channels;
  const at::Tensor input = at::zeros({batch.size(), size, size, channels});
  input.select(3, channels - 1).fill_(1);
  float* const out = input.data_ptr<float>();
  for (int row = 0; row < batch.size(); ++row)
    write_planes(network_.encoding(), batch.words(row), out + row * size * size * channels, 1, channels);
  return input.permute({0, 3, 1, 2});
}

Outputs TorchNetwork::forward(const at::Tensor& input, Mode mode) const {
  const std::vector<int>& readers = is_training(mode) ? training_readers_ : inference_readers_;
  std::vector<at::Tensor> values(readers.size());
  Outputs outputs;
  for (Network::Value number = 0; number < std::ssize(values); ++number) {
    if (readers[number] == Network::kUnused) continue;
    const Network::Node& node = network_.nodes()[number];
    values[number] = compute(node, node.inputs.empty() ? input : values[node.inputs[0]],
                             node.inputs.size() > 1 ? values[node.inputs[1]] : input, mode);
    if (node.op == Network::Op::kEmbeddingBag && is_training(mode))
      outputs.embedded = values[number] = values[number].detach().set_requires_grad(true);
    for (const Network::Value read : node.inputs) {
      if (readers[read] == number) values[read].reset();  // so that its memory serves the next layer
    }
  }
  outputs.logits = values[network_.logits];
  outputs.value = values[network_.value];
  outputs.ownership = values[network_.ownership];
  return outputs;
}

// The network's input stands in for any that the node lacks.
at::Tensor TorchNetwork::compute(const Network::Node& node, const at::Tensor& first, const at::Tensor& second,
                                 Mode mode) const {
  using enum Network::Op;
  const auto part = [&](const char* suffix) { return tensors_.at(node.layer + suffix); };
  switch (node.op) {
    case kPlanes:
      return first;
    case kEmbeddingBag: {
      const at::Tensor bags = at::arange(0, first.numel(), first.size(2), first.options());
      return std::get<0>(at::embedding_bag(part(""), first.view(-1), bags)).view({first.size(0), -1});
    }
    case kLinear:
      if (!node.spatial) return at::linear(first, part(".weight"), part(".bias"));
      // A 1x1 convolution, written as the matrix product that it is.
      return at::linear(first.permute({0, 2, 3, 1}), part(".weight").flatten(1), part(".bias"))
          .permute({0, 3, 1, 2});
    case kConvolution:
      return convolve(node.layer, first, node.inputs.size() > 1 ? second : at::Tensor(), mode);
    case kRelu:
      return first.relu();
    case kClippedRelu:
      return at::hardtanh(first, 0, node.limit);
    case kTanh:
      return first.tanh();
    case kHardTanh:
      return at::hardtanh(first / node.limit);
    case kPickPhase:
      return pick_phase(first.view({first.size(0), -1, node.channels}), second);
    case kMeanPool:
      return first.mean({2, 3});
    case kMaskedSum:
      return (first * second.narrow(1, node.plane, 1)).sum({2, 3});
    case kAddToChannels:
      return first + second.unsqueeze(2).unsqueeze(3);
    case kFlatten:
      return first.flatten(1);
    case kConcatenate:
      return at::cat({first, second}, 1);
  }
  throw std::logic_error("unknown kind of layer");
}

// From [batch, phase, channel], as phase_of() picks.
at::Tensor TorchNetwork::pick_phase(const at::Tensor& all, const at::Tensor& rows) const {
  const SparseFeatures& features = network_.features().value();
  const SparseFeatures::Field& field = features.fields[features.disc_count_field];
  const at::Tensor discs =
      rows.select(2, features.disc_count_field).select(1, 0).to(at::kLong) - field.first_row;
  const at::Tensor phase = at::floor_divide(discs * all.size(1), field.rows);
  return all.gather(1, phase.view({-1, 1, 1}).expand({-1, 1, all.size(2)})).squeeze(1);
}

// `skip` may be undefined.
at::Tensor TorchNetwork::convolve(const std::string& layer, const at::Tensor& input, const at::Tensor& skip,
                                  Mode mode) const {
  const auto part = [&](const char* suffix) { return tensors_.at(layer + suffix); };
  // cuDNN always adds a multiple of some tensor. cudnn_convolution_relu() gives it zero times uninitialised
  // memory, which may be NaN, so here it is zero times the input. That rules out a layer that changes width.
  if (mode == Mode::kFusedInference && input.is_cuda() &&
      (skip.defined() || input.size(1) == part(".weight").size(0))) {
    const std::array<std::int64_t, 2> ones = {1, 1};  // stride, padding and dilation
    return at::cudnn_convolution_add_relu(input, part(".weight"), skip.defined() ? skip : input,
                                          skip.defined() ? 1.0 : 0.0, part(".bias"), ones, ones, ones, 1);
  }
  const bool folded = tensors_.contains(layer + ".bias");
  at::Tensor sums = at::conv2d(input, part(".weight"), folded ? part(".bias") : at::Tensor(), 1, 1);
  if (!folded) {
    const bool running = mode != Mode::kTraining;
    sums = at::batch_norm(
        sums, part(".norm.weight"), part(".norm.bias"), running ? part(".norm.mean") : at::Tensor(),
        running ? part(".norm.variance") : at::Tensor(), is_training(mode), 0.1, kNormEpsilon, true);
  }
  return (skip.defined() ? sums.add_(skip) : sums).relu_();
}

}  // namespace outflank::model
