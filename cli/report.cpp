#include "cli/program.h"
#include "common/error.h"

namespace outflank {
namespace {

class Report final : public Command {
 public:
  void declare(Arguments& /*arguments*/) override {}
  int run() override { throw InputError("report is not written yet"); }
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<Report>(); }

}  // namespace outflank
