// The format is a little-endian 64-bit length, a JSON header of that length, and the tensors' bytes.

#include "common/tensor_file.h"

#include <fmt/core.h>

#include <bit>
#include <cerrno>
#include <cstring>
#include <nlohmann/json.hpp>

#include "common/error.h"
#include "common/files.h"

namespace outflank {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr const char* kMetadataKey = "__metadata__";

// As a double, which a damaged header cannot make overflow.
double byte_count(const std::vector<std::int64_t>& shape, Tensor::Type type) {
  double count = type == Tensor::Type::kFloat ? sizeof(float) : 1;
  for (const std::int64_t extent : shape) count *= static_cast<double>(static_cast<std::uint64_t>(extent));
  return count;
}

Tensor read_tensor(std::istream& stream, const nlohmann::json& entry, std::uint64_t start,
                   std::uint64_t size) {
  const auto dtype = entry.at("dtype").get<std::string>();
  if (dtype != "F32" && dtype != "U8") throw InputError("it holds a tensor of type " + dtype);
  const Tensor::Type type = dtype == "F32" ? Tensor::Type::kFloat : Tensor::Type::kByte;
  const auto shape = entry.at("shape").get<std::vector<std::int64_t>>();
  const auto [first, last] = entry.at("data_offsets").get<std::pair<std::uint64_t, std::uint64_t>>();
  if (last > size - start) throw InputError("it is cut off");
  if (first > last || static_cast<double>(last - first) != byte_count(shape, type)) {
    throw InputError("a tensor's size does not match its shape");
  }
  Tensor tensor = Tensor::zeros(shape, type);
  stream.seekg(static_cast<std::streamoff>(start + first));
  if (!stream.read(tensor.as<char>().data(), std::ssize(tensor.bytes))) throw InputError("it cannot be read");
  return tensor;
}

TensorFile read_tensors(std::istream& stream, std::uint64_t size) {
  std::uint64_t length = 0;
  if (!stream.read(reinterpret_cast<char*>(&length), sizeof length) || length > size - sizeof length) {
    throw InputError("it has no header");
  }
  std::string text(length, '\0');
  stream.read(text.data(), std::ssize(text));
  const nlohmann::json header = nlohmann::json::parse(text);
  TensorFile file;
  for (const auto& [name, entry] : header.items()) {
    if (name == kMetadataKey) {
      entry.get_to(file.metadata);
    } else {
      file.tensors[name] = read_tensor(stream, entry, sizeof length + length, size);
    }
  }
  return file;
}

}  // namespace

Tensor Tensor::zeros(std::vector<std::int64_t> shape, Type type) {
  AlignedVector<std::byte> bytes(static_cast<std::size_t>(byte_count(shape, type)));
  return {type, std::move(shape), std::move(bytes)};
}

TensorFile TensorFile::load(const std::filesystem::path& path) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream || !std::filesystem::is_regular_file(path)) {
    throw InputError(
        fmt::format("cannot read {}: {}", path.string(), stream ? "not a file" : std::strerror(errno)));
  }
  std::string reason;
  try {
    return read_tensors(stream, std::filesystem::file_size(path));
  } catch (const InputError& error) {
    reason = error.what();
  } catch (const nlohmann::json::exception&) {
    reason = "its header is damaged";
  }
  throw InputError(fmt::format("{} is not a usable .safetensors file: {}", path.string(), reason));
}

void TensorFile::save(const std::filesystem::path& path) const {
  nlohmann::json header = {{kMetadataKey, metadata}};
  std::uint64_t offset = 0;
  for (const auto& [name, tensor] : tensors) {
    header[name] = {{"dtype", tensor.type == Tensor::Type::kFloat ? "F32" : "U8"},
                    {"shape", tensor.shape},
                    {"data_offsets", {offset, offset + tensor.bytes.size()}}};
    offset += tensor.bytes.size();
  }
  std::string text = header.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const std::uint64_t length = text.size();

  AtomicFile file(path);
  file.stream().write(reinterpret_cast<const char*>(&length), sizeof length) << text;
  for (const auto& [name, tensor] : tensors)
    file.stream().write(tensor.as<char>().data(), std::ssize(tensor.bytes));
  file.commit();
}

}  // namespace outflank
