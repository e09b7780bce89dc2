// Stands in for cli/training/ in a build without LibTorch.

#include <fmt/core.h>

#include "cli/libraries.h"
#include "cli/program.h"
#include "common/error.h"

namespace outflank::cli {
namespace {

class Missing final : public Command {
 public:
  explicit Missing(const char* name) : name_(name) {}

  void declare(Arguments& arguments) override { arguments.accept_anything(); }

  int run() override {
    throw InputError(
        fmt::format("`{}` needs LibTorch, and this build has none. The Linux archive has it, and so has "
                    "`scripts/run` in a "
                    "checkout; on Windows, use either under WSL (docs/building.md)",
                    name_));
  }

 private:
  const char* name_;
};

}  // namespace

std::unique_ptr<Command> train_command(const std::string& /*version*/) {
  return std::make_unique<Missing>("train");
}
std::unique_ptr<Command> sweep_command() { return std::make_unique<Missing>("sweep"); }
std::unique_ptr<Command> export_command() { return std::make_unique<Missing>("export"); }
std::unique_ptr<Command> report_command() { return std::make_unique<Missing>("report"); }
std::unique_ptr<Command> bench_command() { return std::make_unique<Missing>("bench"); }

Libraries libraries_in_use() { return {.torch = "none", .cuda = "none", .mpi = "none"}; }

std::unique_ptr<model::Backend> backend_for(const std::string& device) {
  if (device == "auto" || device == "cpu") return std::make_unique<model::Backend>();
  throw InputError("the device must be auto or cpu, not '" + device + "': this build has no LibTorch");
}

}  // namespace outflank::cli
