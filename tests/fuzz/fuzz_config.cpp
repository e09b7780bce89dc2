// Any bytes must give a config or a one-line InputError, and a config must read back as a run stores it.

#include "tests/fuzz/bytes.h"
#include "training/config/config.h"
#include "training/config/config_text.h"

namespace outflank {
namespace {

training::RunConfig config_from(std::string_view text) {
  training::RunConfig config;
  records::Input input(records::Input::Bytes{text});
  training::read_settings(input, "config.yaml", config.settings());
  config.game.resolve();
  config.model.resolve(config.game);
  return config;
}

}  // namespace
}  // namespace outflank

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace outflank;
  training::RunConfig config;
  if (!accepts([&] { config = config_from({reinterpret_cast<const char*>(data), size}); })) return 0;
  if (config_from(config.to_yaml()).values() != config.values()) {
    throw std::logic_error("this does not read back as written: " + config.to_yaml());
  }
  return 0;
}
