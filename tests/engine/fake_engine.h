#pragma once

#include <chrono>
#include <fstream>
#include <string>
#include <thread>

#include "common/files.h"
#include "tests/support/files.h"

namespace outflank::engine {

// A shell script as an engine. It starts a helper that would outlive it, and notes both process ids.
class FakeEngine {
 public:
  // `on_move` runs when it is asked for a move.
  FakeEngine(const std::string& protocol, const std::string& on_move, const std::string& options = "")
      : spec(protocol + ":" + options + "dir=" + folder_.path().string() + ",cmd=sh engine.sh") {
    const std::string otherwise = protocol == "gtp" ? "printf '=\\r\\n\\r\\n'" : ":";
    write_file(folder_ / "engine.sh",
               "sleep 600 &\necho $$ $! >>ids\necho A banner\nwhile read word rest; do case $word in\n"
               "genmove|go) " +
                   on_move + ";;\nping) echo pong $rest;;\n*) " + otherwise + ";;\nesac; done\n");
  }

  // Waits for the system to finish killing them. A zombie counts as gone: an orphan's reaping is not ours.
  [[nodiscard]] int survivors() const {
    std::ifstream ids(folder_ / "ids");
    int count = 0;
    for (std::string id; ids >> id;) {
      const auto alive = [&] {
        std::string status;
        return std::getline(std::ifstream("/proc/" + id + "/stat"), status) &&
               status.find(") Z") == std::string::npos;
      };
      for (int i = 0; i < 500 && alive(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds(10));
      count += alive() ? 1 : 0;
    }
    return count;
  }

 private:
  testing::TempDir folder_;

 public:
  const std::string spec;
};

}  // namespace outflank::engine
