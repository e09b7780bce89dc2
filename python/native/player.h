#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/players/lazy_player.h"
#include "python/native/function_model.h"

namespace outflank::python {

// A dict that the Python side turns into a dataclass.
using Fields = nb::typed<nb::dict, nb::str, nb::any>;

// A player from its text, or one that searches with a Python function.
class BoundPlayer {
 public:
  BoundPlayer(engine::PlayerSpec spec, int threads, std::uint64_t seed);
  BoundPlayer(const FunctionModel& network, std::string options, int threads, std::uint64_t seed);

  // The same player, with a search of its own. It shares the model.
  [[nodiscard]] std::unique_ptr<BoundPlayer> copy() const;

  [[nodiscard]] const engine::PlayerSpec& spec() const { return spec_; }
  [[nodiscard]] std::optional<Game> game() const;

  // The player for another runner's job, such as a match.
  [[nodiscard]] engine::PlayerSpec spec_on(JobRunner& runner) const;

  // Of the position at the record's end.
  Fields analyze(const records::Record& record);

 private:
  JobRunner runner_;
  std::optional<FunctionModel> network_;
  std::string options_;  // of the search with `network_`
  engine::PlayerSpec spec_;
  int threads_;
  std::uint64_t seed_;
  engine::LazyPlayer player_;  // for analyze()
};

}  // namespace outflank::python
