#include "common/tensor_file.h"

#include <gmock/gmock.h>

#include <limits>

#include "common/files.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace outflank::inline common {
namespace {

using ::testing::HasSubstr;

TensorFile sample_tensors() {
  TensorFile file{{{"numbers", Tensor::zeros({2, 3})},
                   {"bytes", Tensor::zeros({5}, Tensor::Type::kByte)},
                   {"none", Tensor::zeros({0, 4})}},
                  {{"note", "\"outflank.crc32\":\"é"}}};
  file.tensors["numbers"].as()[4] = 1.5F;
  return file;
}

std::string with_header(const std::string& header, std::size_t data_bytes) {
  const std::uint64_t length = header.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + header +
         std::string(data_bytes, '\0');
}

std::string complaint_about(const std::string& content) {
  static const testing::TempDir folder;
  std::ofstream(folder / "file", std::ios::binary) << content;
  return testing::input_error([] { TensorFile::load(folder / "file"); });
}

TEST(TensorFile, ReadsBackWhatWasSaved) {
  const testing::TempDir folder;
  sample_tensors().save(folder / "file");
  const TensorFile copy = TensorFile::load(folder / "file");
  EXPECT_EQ(copy.metadata, sample_tensors().metadata);
  for (const auto& [name, tensor] : sample_tensors().tensors) {
    const Tensor& read = copy.tensors.at(name);
    EXPECT_TRUE(read.type == tensor.type && read.shape == tensor.shape && read.bytes == tensor.bytes) << name;
  }
}

TEST(TensorFile, NoticesAChangeToAnyByteAndACutAnywhere) {
  const testing::TempDir folder;
  sample_tensors().save(folder / "file");
  const std::string content = read_file(folder / "file");
  const std::string name = std::filesystem::path("/file ").make_preferred().string();
  for (std::size_t index = 0; index < content.size(); ++index) {
    std::string changed = content;
    changed[index] ^= static_cast<char>(1 << index % 8);
    EXPECT_THAT(complaint_about(changed), HasSubstr(name)) << index;
    EXPECT_THAT(complaint_about(content.substr(0, index)), HasSubstr(name)) << index;
  }
  EXPECT_THAT(complaint_about(content + " "), HasSubstr("after its last tensor"));
}

TEST(TensorFile, ReadsAnotherProgramsFileWithoutASeal) {
  const testing::TempDir folder;
  write_file(folder / "file", with_header(R"({"a":{"dtype":"F32","shape":[2],"data_offsets":[0,8]}})", 8));
  EXPECT_EQ(TensorFile::load(folder / "file").tensors.at("a").as().size(), 2);
}

TEST(TensorFile, RefusesAHeaderThatClaimsTooMuch) {
  const auto entry = [](const std::string& shape, const std::string& offsets) {
    return R"({"dtype":"U8","shape":[)" + shape + R"(],"data_offsets":[)" + offsets + "]}";
  };
  for (const auto& [header, message] : std::vector<std::pair<std::string, std::string>>{
           {"{}" + std::string(1 << 20, ' '), "limit of 1 MiB"},
           {std::string(100'000, '[') + std::string(100'000, ']'), "header is damaged"},
           {R"({"a":)" + entry("4294967296,4294967296", "0,8") + "}", "limit of 8 axes and 4 GiB"},
           {R"({"a":)" + entry("1,1,1,1,1,1,1,1,8", "0,8") + "}", "limit of 8 axes"},
           {R"({"a":)" + entry("-2,-4", "0,8") + "}", "whole numbers"},
           {R"({"a":)" + entry("4000000000", "0,4000000000") + "}", "cut off"},
           {R"({"a":)" + entry("8", "0,8") + R"(,"b":)" + entry("8", "0,8") + "}", "overlap"},
           {R"({"__metadata__":{"outflank.format":"3"},"a":"anything"})", "newer Outflank"}}) {
    EXPECT_THAT(complaint_about(with_header(header, 8)), HasSubstr(message));
  }
}

TEST(Tensor, KnowsWhetherItIsFinite) {
  using Limits = std::numeric_limits<float>;
  Tensor tensor = Tensor::zeros({37});
  tensor.as()[3] = -Limits::max();
  EXPECT_TRUE(tensor.is_finite());
  for (const float value : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
    tensor.as()[36] = value;
    EXPECT_FALSE(tensor.is_finite());
  }
}

}  // namespace
}  // namespace outflank::inline common
