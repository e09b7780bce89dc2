#include "python/native/function_model.h"

#include <fmt/core.h>

#include "common/error.h"
#include "model/exported_io.h"
#include "model/options.h"

namespace outflank::python {
namespace {

class FunctionEvaluator final : public model::Evaluator {
 public:
  FunctionEvaluator(const FunctionModel& source, JobRunner& runner)
      : encoding_(source.game), function_(source.function), runner_(runner) {}

  // The boards are new each time, so the function may keep them.
  void evaluate(model::Batch& batch) override {
    Tensor boards =
        Tensor::zeros({batch.size(), std::ssize(encoding_.planes), encoding_.size, encoding_.size});
    model::write_boards(encoding_, batch, boards.as().data());
    runner_.call_python([&] { read(function_(to_numpy(std::move(boards))), batch); });
  }

 private:
  void read(const nb::object& outputs, model::Batch& batch) const {
    const auto [policy, value] = nb::cast<std::pair<InputArray, InputArray>>(outputs);
    try {
      model::read_exported_outputs(encoding_, {policy.data(), shape_of(policy)},
                                   {value.data(), shape_of(value)}, batch);
    } catch (const InputError& error) {
      throw InputError(fmt::format("evaluate: {}", error.what()));
    }
  }

  model::Encoding encoding_;
  nb::handle function_;
  JobRunner& runner_;
};

}  // namespace

model::ValueScale FunctionModel::scale() const {
  return model::ModelOptions{.margin_weight = margin_weight, .value_curve = value_curve}.scale(game);
}

model::Model FunctionModel::on(JobRunner& runner) const {
  constexpr int kWidestBatch = 256;  // a call into Python costs much more than one more row does
  const model::EvaluatorFactory factory = [source = *this, &runner] {
    return std::make_unique<FunctionEvaluator>(source, runner);
  };
  return {.game = game, .exact = factory, .fast = factory, .scale = scale(), .widest_batch = kWidestBatch};
}

}  // namespace outflank::python
