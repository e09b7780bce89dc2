// Any TorchScript module with an exported model's input and outputs, as a Model. It runs on the CPU.

#include <ATen/core/grad_mode.h>
#include <torch/csrc/jit/serialization/import.h>

#include "common/error.h"
#include "model/exported_io.h"
#include "model/torch/backend.h"
#include "model/torch/network.h"

namespace outflank::model {
namespace {

// LibTorch's own errors end with their C++ stack, and TorchScript's begin with their Python one.
std::string cause_of(const std::exception& error) {
  const auto* const own = dynamic_cast<const c10::Error*>(&error);
  std::string text = own != nullptr ? own->msg() : error.what();
  if (own != nullptr) return text.substr(0, text.find('\n'));
  text.erase(text.find_last_not_of('\n') + 1);
  return text.substr(text.rfind('\n') + 1);
}

Tensor copy_of_output(const c10::IValue& output) {
  Tensor copy = Tensor::zeros(output.toTensor().sizes().vec());
  at::from_blob(copy.as().data(), copy.shape).copy_(output.toTensor());
  return copy;
}

OutsideOutputs forward_module(torch::jit::Module module, Tensor& boards) {
  prepare_thread_for_torch();
  const at::NoGradGuard no_grad;
  // The optimiser would recompile for each batch size.
  const torch::jit::GraphOptimizerEnabledGuard unoptimised(false);
  const at::Tensor board = at::from_blob(boards.as().data(), boards.shape).clone();  // the module may keep it
  c10::IValue result;
  try {
    result = module.forward({board});
  } catch (const std::exception& error) {
    throw InputError(
        c10::str("forward() fails on a board of the shape ", board.sizes(), ": ", cause_of(error)));
  }
  const std::vector<c10::IValue> pair =
      result.isTuple() ? result.toTupleRef().elements().vec() : std::vector<c10::IValue>();
  if (pair.size() != 2 || !pair[0].isTensor() || !pair[1].isTensor())
    throw InputError("forward() must return a tuple of two tensors, the policy and the value");
  return {copy_of_output(pair[0]), copy_of_output(pair[1])};
}

torch::jit::Module load_module(const std::filesystem::path& file) {
  prepare_thread_for_torch();
  try {
    torch::jit::Module module = torch::jit::load(file.string(), at::Device(at::kCPU));
    if (module.hasattr("training")) module.eval();  // a frozen module has no such mode
    return module;
  } catch (const std::exception& error) {
    throw InputError(file.string() + " is not a usable TorchScript file, which torch.jit.save writes and " +
                     "torch.save does not: " + cause_of(error));
  }
}

// From the attribute `metadata`, if the module has one as exports do.
std::map<std::string, std::string> metadata_of_module(const torch::jit::Module& module) {
  const c10::IValue metadata = module.attr("metadata", c10::IValue());
  std::map<std::string, std::string> texts;
  if (!metadata.isGenericDict()) return texts;
  for (const auto& entry : metadata.toGenericDict()) {
    if (entry.key().isString() && entry.value().isString())
      texts[entry.key().toStringRef()] = entry.value().toStringRef();
  }
  return texts;
}

}  // namespace

Model TorchBackend::from_torchscript(const std::filesystem::path& file,
                                     const std::optional<Game>& game) const {
  const torch::jit::Module module = load_module(file);
  return outside_model(file.string(), metadata_of_module(module), game,
                       [module](Tensor& boards) { return forward_module(module, boards); });
}

}  // namespace outflank::model
