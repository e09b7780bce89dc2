#include "model/torch/device_input.h"

#include <bit>

namespace outflank::model {
namespace {

constexpr std::int64_t padded_channels(std::int64_t channels) { return (channels + 7) / 8 * 8; }

}  // namespace

DeviceInput::DeviceInput(const Encoding& encoding, int rows, const Stream& stream, at::ScalarType type)
    : size_(encoding.size),
      host_bytes_(at::zeros({rows, 8 * encoding.row_words}, stream.on_host(at::kByte))),
      bytes_(at::zeros(host_bytes_.sizes(), stream.on_device(at::kByte))) {
  static_assert(std::endian::native == std::endian::little);
  const int planes = static_cast<int>(encoding.planes.size());
  std::vector<float> table;  // byte, mask, scale and offset for each entry
  for (Move square = 0; square < size_ * size_; ++square) {
    const int bit = bit_of(square, size_);
    const auto add = [&](int byte, int mask, float scale, float offset) {
      table.insert(table.end(), {static_cast<float>(byte), static_cast<float>(mask), scale, offset});
    };
    for (int plane = 0; plane < encoding.bit_planes; ++plane)
      add(8 * plane * encoding.words + bit / 8, 1 << bit % 8, 1.0F / static_cast<float>(1 << bit % 8), 0);
    for (int count = 0; count < planes - encoding.bit_planes; ++count)
      add(8 * encoding.bit_planes * encoding.words + count, 255, 1 / encoding.count_unit, 0);
    for (int channel = planes; channel < padded_channels(planes + 1); ++channel)
      add(0, 0, 0, channel == planes ? 1 : 0);
  }
  const at::Tensor columns = at::tensor(table).view({-1, 4}).t().contiguous();
  byte_ = columns[0].to(stream.on_device(at::kLong));
  mask_ = columns[1].to(stream.on_device(at::kByte));
  scale_ = columns[2].to(stream.on_device(type));
  offset_ = columns[3].to(stream.on_device(type));
}

void DeviceInput::send(const Batch& batch) const {
  std::memcpy(host_bytes_.data_ptr(), batch.words().data(), batch.words().size_bytes());
  bytes_.copy_(host_bytes_, /*non_blocking=*/true);
}

at::Tensor DeviceInput::expand() const {
  const at::Tensor masked = bytes_.index_select(1, byte_).bitwise_and_(mask_).to(scale_.scalar_type());
  return at::addcmul(offset_, masked, scale_).view({bytes_.size(0), size_, size_, -1}).permute({0, 3, 1, 2});
}

TorchTensors for_device(const Network& network, TorchTensors tensors, at::ScalarType type) {
  for (const Network::Node& node : network.nodes()) {
    if (node.layer.empty() || network.nodes()[node.inputs[0]].op != Network::Op::kPlanes) continue;
    at::Tensor& stem = tensors.at(node.layer + ".weight");
    stem = at::constant_pad_nd(stem, {0, 0, 0, 0, 0, padded_channels(stem.size(1)) - stem.size(1)});
  }
  for (auto& [name, tensor] : tensors) {
    if (name.find(".norm.") == std::string::npos) tensor = tensor.to(type);
    if (tensor.dim() == 4) tensor = tensor.contiguous(at::MemoryFormat::ChannelsLast);
  }
  return tensors;
}

}  // namespace outflank::model
