#include <fmt/core.h>

#include <iostream>

#include "cli/flags/player_flags.h"
#include "cli/program.h"
#include "common/error.h"
#include "engine/protocols/servers.h"

namespace outflank::cli {
namespace {

class EngineCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", player_, kPlayerHelp);
    arguments.optional("--protocol", protocol_, "gtp (the default) or nboard");
    arguments.flag("--ponder", ponders_, "Search on the opponent's time too");
    flags_.declare(arguments);
  }

  int run() override {
    if (protocol_ != "gtp" && protocol_ != "nboard") {
      throw InputError(fmt::format("--protocol must be gtp or nboard, not '{}'", protocol_));
    }
    const engine::PlayerSpec spec = flags_.load(player_).with_strong_default();
    if (!flags_.game().traits().has_protocols) {
      throw InputError(
          fmt::format("GTP and NBoard are for Othello, and cannot express {}", flags_.game().name()));
    }
    const engine::EngineOptions options{.player = spec,
                                        .size = flags_.game().size,
                                        .any_size = !flags_.fixed_game() && !spec.is_external(),
                                        .threads = flags_.threads(),
                                        .seed = flags_.seed(),
                                        .ponders = ponders_};
    // There is nothing to save, so a signal may simply end the process.
    engine::LineReader commands(ByteReader::kStandardInput);
    (protocol_ == "gtp" ? engine::serve_gtp : engine::serve_nboard)(options, commands, std::cout);
    return 0;
  }

 private:
  std::string player_;
  std::string protocol_ = "gtp";
  bool ponders_ = false;
  PlayerFlags flags_;
};

}  // namespace

std::unique_ptr<Command> engine_command() { return std::make_unique<EngineCommand>(); }

}  // namespace outflank::cli
