// The format is a little-endian 64-bit length, a JSON header of that length, and the tensors' bytes.

#include "common/tensor_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <nlohmann/json.hpp>
#include <sstream>

#include "common/checksum.h"
#include "common/files.h"
#include "common/finite.h"

namespace outflank::inline common {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr const char* kMetadataKey = "__metadata__";
constexpr std::uint64_t kLengthBytes = sizeof(std::uint64_t);
constexpr std::uint64_t kMostHeaderBytes = 1 << 20;
constexpr std::size_t kMostAxes = 8;

// As a double, which a damaged header cannot make overflow.
double byte_count(const std::vector<std::int64_t>& shape, Tensor::Type type) {
  double count = type == Tensor::Type::kFloat ? sizeof(float) : 1;
  for (const std::int64_t extent : shape) count *= static_cast<double>(extent);
  return count;
}

std::string_view bytes_of(const Tensor& tensor) { return {tensor.as<char>().data(), tensor.bytes.size()}; }

// A tensor that has yet to be read, and where it lies after the header.
struct Slot {
  std::pair<std::uint64_t, std::uint64_t> offsets;
  Tensor* tensor;
};

Slot read_entry(const nlohmann::json& entry, Tensor& tensor) {
  const auto dtype = entry.at("dtype").get<std::string>();
  if (dtype != "F32" && dtype != "U8") throw InputError("it holds a tensor that is neither F32 nor U8");
  tensor.type = dtype == "F32" ? Tensor::Type::kFloat : Tensor::Type::kByte;
  const auto size_of = [](const nlohmann::json& number) {
    if (number.is_number_unsigned() && number.get<std::uint64_t>() <= INT64_MAX)
      return number.get<std::int64_t>();
    throw InputError("a tensor's shape or place is not in whole numbers");
  };
  for (const nlohmann::json& extent : entry.at("shape")) tensor.shape.push_back(size_of(extent));
  if (tensor.shape.size() > kMostAxes || byte_count(tensor.shape, tensor.type) > Tensor::kMostBytes) {
    throw InputError(
        fmt::format("a tensor is past the limit of {} axes and {} GiB", kMostAxes, Tensor::kMostBytes >> 30));
  }
  const std::int64_t first = size_of(entry.at("data_offsets").at(0));
  const std::int64_t last = size_of(entry.at("data_offsets").at(1));
  if (static_cast<double>(last - first) != byte_count(tensor.shape, tensor.type)) {
    throw InputError("a tensor's size does not match its shape");
  }
  return {{first, last}, &tensor};
}

// The length and the header.
std::string read_head(std::istream& stream, std::uint64_t file_size) {
  std::uint64_t length = 0;
  if (!stream.read(reinterpret_cast<char*>(&length), kLengthBytes) || length > file_size - kLengthBytes) {
    throw InputError("it has no whole header");
  }
  if (length > kMostHeaderBytes) {
    throw InputError(fmt::format("its header is past the limit of {} MiB", kMostHeaderBytes >> 20));
  }
  std::string head(kLengthBytes + length, '\0');
  stream.seekg(0).read(head.data(), std::ssize(head));
  return head;
}

// Nothing is allocated until the tensors are known to fill the file exactly.
TensorFile read_tensors(std::istream& stream, const std::string& head, std::uint64_t data_size) {
  TensorFile file;
  std::vector<Slot> slots;
  const nlohmann::json header = nlohmann::json::parse(head.substr(kLengthBytes));
  for (const auto& [name, entry] : header.items()) {
    if (name == kMetadataKey) {
      entry.get_to(file.metadata);
    } else {
      slots.push_back(read_entry(entry, file.tensors[name]));
    }
  }
  std::ranges::sort(slots, {}, &Slot::offsets);
  std::uint64_t end = 0;
  for (const Slot& slot : slots) {
    if (std::exchange(end, slot.offsets.second) != slot.offsets.first)
      throw InputError("its tensors overlap or leave gaps");
  }
  if (end != data_size)
    throw InputError(end > data_size ? "it is cut off" : "it goes on after its last tensor");

  std::vector<std::string_view> data;
  for (const auto& [offsets, tensor] : slots) {
    *tensor = Tensor::zeros(tensor->shape, tensor->type);
    if (!stream.read(tensor->as<char>().data(), std::ssize(tensor->bytes)))
      throw InputError("it cannot be read");
    data.push_back(bytes_of(*tensor));
  }
  if (has_checksum(head) && !checksum_matches(head, data)) throw InputError("it does not match its checksum");
  for (const auto& [key, value] : blank_checksum()) file.metadata.erase(key);
  return file;
}

// The stream is at its end.
TensorFile read_stream(std::istream& stream, const std::string& name) {
  const std::uint64_t size = stream.tellg();
  std::string reason;
  try {
    const std::string head = read_head(stream.seekg(0), size);
    check_format(head, name);
    return read_tensors(stream, head, size - head.size());
  } catch (const NewerFormat&) {
    throw;
  } catch (const InputError& problem) {
    reason = problem.what();
  } catch (const nlohmann::json::exception&) {
    reason = "its header is damaged";
  }
  throw InputError(fmt::format("{} is not a usable .safetensors file: {}", name, reason));
}

// The length and the header, with a blank checksum. It goes by the tensors' shapes alone.
std::string head_of(const TensorFile& file, const std::string& file_name) {
  nlohmann::json header = {{kMetadataKey, file.metadata}};
  header[kMetadataKey].update(blank_checksum());
  std::uint64_t offset = 0;
  for (const auto& [name, tensor] : file.tensors) {
    const auto bytes = static_cast<std::uint64_t>(byte_count(tensor.shape, tensor.type));
    if (bytes > Tensor::kMostBytes)
      throw std::runtime_error(fmt::format("cannot write {}: {} is too large", file_name, name));
    header[name] = {{"dtype", tensor.type == Tensor::Type::kFloat ? "F32" : "U8"},
                    {"shape", tensor.shape},
                    {"data_offsets", {offset, offset + bytes}}};
    offset += bytes;
  }
  std::string head = header.dump();
  head.resize((head.size() + 7) / 8 * 8, ' ');
  const std::uint64_t length = head.size();
  return head.insert(0, reinterpret_cast<const char*>(&length), kLengthBytes);
}

void write_stream(const TensorFile& file, std::ostream& stream, const std::string& file_name) {
  std::vector<std::string_view> data;
  data.reserve(file.tensors.size());
  for (const auto& [name, tensor] : file.tensors) data.push_back(bytes_of(tensor));
  std::string head = head_of(file, file_name);
  write_checksum(head, data);
  stream << head;
  for (const std::string_view bytes : data) stream << bytes;
}

}  // namespace

Tensor Tensor::zeros(std::vector<std::int64_t> shape, Type type) {
  AlignedVector<std::byte> bytes(static_cast<std::size_t>(byte_count(shape, type)));
  return {type, std::move(shape), std::move(bytes)};
}

bool Tensor::is_finite() const { return type != Type::kFloat || all_finite(as()); }

// It goes by the open file alone, whose name a live run may remove meanwhile.
TensorFile TensorFile::load(const std::filesystem::path& path) {
  std::error_code error;
  const bool is_file = std::filesystem::is_regular_file(path, error);  // opening a pipe would wait
  if (!is_file) {
    throw InputError(
        fmt::format("cannot read {}: {}", path.string(), error ? error.message() : "not a file"));
  }
  std::ifstream stream(path, std::ios::binary | std::ios::ate);
  if (!stream) throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  return read_stream(stream, path.string());
}

TensorFile TensorFile::parse(std::string_view bytes, const std::string& name) {
  std::istringstream stream(std::string(bytes), std::ios::binary);
  return read_stream(stream.seekg(0, std::ios::end), name);
}

void TensorFile::save(const std::filesystem::path& path) const {
  AtomicFile file(path);
  write_stream(*this, file.stream(), path.string());
  file.commit();
}

void TensorFile::save_in_parts(const std::filesystem::path& path, std::int64_t rows, const Part& part) {
  constexpr std::int64_t kRowsAtOnce = 4096;
  TensorFile layout = part(0, 0);
  for (auto& [name, tensor] : layout.tensors) tensor.shape.front() = rows;
  std::string head = head_of(layout, path.string());
  std::uint32_t sum = extend_crc32(0, head);
  AtomicFile file(path);
  file.stream() << head;
  for (const auto& [name, whole] : layout.tensors) {
    for (std::int64_t first = 0; first < rows; first += kRowsAtOnce) {
      const TensorFile some = part(first, std::min(rows, first + kRowsAtOnce));
      sum = extend_crc32(sum, bytes_of(some.tensors.at(name)));
      file.stream() << bytes_of(some.tensors.at(name));
    }
  }
  write_checksum(head, sum);
  file.stream().seekp(0) << head;
  file.commit();
}

std::string TensorFile::serialise() const {
  std::ostringstream stream;
  write_stream(*this, stream, "the tensors");
  return std::move(stream).str();
}

}  // namespace outflank::inline common
