#include <fmt/core.h>

#include <iostream>

#include "arena/servers.h"
#include "cli/player_flags.h"
#include "cli/program.h"
#include "common/error.h"

namespace outflank {
namespace {

class EngineCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", player_, kPlayerHelp);
    arguments.optional("--protocol", protocol_, "gtp (the default) or nboard");
    flags_.declare(arguments);
  }

  int run() override {
    if (protocol_ != "gtp" && protocol_ != "nboard") {
      throw InputError(fmt::format("--protocol must be gtp or nboard, not '{}'", protocol_));
    }
    const PlayerSpec spec = flags_.load(player_);
    const Interrupt never;  // there is nothing to save, so a signal may simply end the process
    const auto player = spec.make(flags_.size(), spec.usable_threads(flags_.threads()), never);
    const bool any_size = !flags_.fixed_size() && !spec.is_outside();
    const Service service{*player, flags_.size(), any_size, flags_.seed()};
    (protocol_ == "gtp" ? serve_gtp : serve_nboard)(service, std::cin, std::cout);
    return 0;
  }

 private:
  std::string player_;
  std::string protocol_ = "gtp";
  PlayerFlags flags_;
};

}  // namespace

std::unique_ptr<Command> engine_command() { return std::make_unique<EngineCommand>(); }

}  // namespace outflank
