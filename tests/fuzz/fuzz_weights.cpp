// Any bytes must give a network or a one-line InputError.

#include "model/weights.h"
#include "tests/fuzz/bytes.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace outflank;
  accepts([&] { model::Weights::load(file_holding(data, size)); });
  return 0;
}
