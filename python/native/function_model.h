#pragma once

#include "model/evaluator.h"
#include "python/native/bindings.h"
#include "python/native/job_runner.h"

namespace outflank::python {

// The user's Python function as a network: boards in, and an exported model's policy and value out.
struct FunctionModel {
  // Its evaluators work only within the runner's jobs.
  [[nodiscard]] model::Model on(JobRunner& runner) const;

  [[nodiscard]] model::ValueScale scale() const;

  Game game;
  // The wrapper in Python owns it, where the garbage collector can see a cycle through it.
  nb::handle function;
  float margin_weight = 1;
  std::string value_curve = "linear";
};

}  // namespace outflank::python
