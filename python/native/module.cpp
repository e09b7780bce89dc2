#include <fmt/core.h>

#include <memory>

#include "common/error.h"
#include "python/native/bindings.h"
#include "python/native/job_runner.h"

namespace outflank::python {

Array to_numpy(Tensor tensor) {
  const std::vector<std::size_t> shape(tensor.shape.begin(), tensor.shape.end());
  auto owned = std::make_unique<Tensor>(std::move(tensor));
  const nb::capsule owner(owned.get(), [](void* held) noexcept { delete static_cast<Tensor*>(held); });
  return {owned.release()->bytes.data(), shape.size(), shape.data(), owner};
}

Arrays to_numpy(TensorFile file) {
  Arrays arrays;
  for (auto& [name, tensor] : file.tensors) arrays[name] = to_numpy(std::move(tensor));
  return arrays;
}

std::vector<std::int64_t> shape_of(const InputArray& array) {
  return {array.shape_ptr(), array.shape_ptr() + array.ndim()};
}

void set_options(const Settings& settings, const Options& options) {
  for (const auto& [key, value] : options) {
    if (!value.is_none()) settings.set(key, nb::cast<std::string>(nb::str(value)));
  }
}

std::vector<std::string> names_of(const std::vector<Move>& moves, int size) {
  std::vector<std::string> names;
  names.reserve(moves.size());
  for (const Move move : moves) names.push_back(move_name(move, size));
  return names;
}

Move named_move(const std::string& name, int size) {
  if (const std::optional<Move> move = parse_move(name, size)) return *move;
  throw InputError(fmt::format("'{0:.40}' is not a move on the {1}x{1} board", name, size));
}

}  // namespace outflank::python

NB_MODULE(_core, module) {
  using namespace outflank::python;
  nb::set_leak_warnings(false);  // other libraries hold on to classes until after Python's exit
  nb::exception<outflank::InputError>(module, "InputError", PyExc_ValueError).attr("__doc__") =
      "A wrong move, option, player, file or network output. The message names the cause.";
  bind_rules(module);
  bind_records(module);
  bind_book(module);
  bind_solver(module);
  bind_players(module);
  bind_match(module);
  bind_selfplay(module);
  bind_vector_env(module);
  bind_weights(module);

  // For python/outflank/_process.py.
  module.def("stop_jobs_for_exit", &JobRunner::stop_jobs_for_exit);
  module.def("forget_jobs", &JobRunner::forget_jobs);
  module.def("never_destroy", [](nb::handle object) { object.inc_ref(); }, "object"_a);
}
