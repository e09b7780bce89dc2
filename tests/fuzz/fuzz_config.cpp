// Any bytes must give a config or a one-line InputError, and a config must read back as a run stores it.

#include "cli/config_text.h"
#include "tests/fuzz/bytes.h"
#include "training/config.h"

namespace outflank {
namespace {

RunConfig config_from(std::string_view text) {
  RunConfig config;
  Input input(Input::Bytes{text});
  read_settings(input, "config.yaml", config.settings());
  config.game.resolve();
  config.model.resolve(config.game);
  return config;
}

}  // namespace
}  // namespace outflank

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace outflank;
  RunConfig config;
  if (!accepts([&] { config = config_from({reinterpret_cast<const char*>(data), size}); })) return 0;
  if (config_from(config.to_yaml()).values() != config.values()) {
    throw std::logic_error("this does not read back as written: " + config.to_yaml());
  }
  return 0;
}
