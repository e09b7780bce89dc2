// Any TorchScript module with an exported model's input and outputs, as a Model. It runs on the CPU.

#include <ATen/core/grad_mode.h>
#include <torch/csrc/jit/serialization/import.h>

#include "common/error.h"
#include "common/settings.h"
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

class TorchScriptEvaluator final : public Evaluator {
 public:
  TorchScriptEvaluator(const torch::jit::Module& module, const Game& game, std::string label)
      : module_(module), encoding_(game), label_(std::move(label)) {}

  void evaluate(Batch& batch) override {
    if (batch.size() == 0) return;
    prepare_thread_for_torch();
    const at::Tensor board =
        at::empty({batch.size(), std::ssize(encoding_.planes), encoding_.size, encoding_.size});
    write_boards(encoding_, batch, board.data_ptr<float>());
    try {
      const auto [policy, value] = forward(board);
      read_exported_outputs(encoding_, {policy.data_ptr<float>(), policy.sizes().vec()},
                            {value.data_ptr<float>(), value.sizes().vec()}, batch);
    } catch (const InputError& error) {
      throw InputError(label_ + ": " + error.what());
    }
  }

 private:
  std::pair<at::Tensor, at::Tensor> forward(const at::Tensor& board) {
    const at::NoGradGuard no_grad;
    // The optimiser would recompile for each batch size.
    const torch::jit::GraphOptimizerEnabledGuard unoptimised(false);
    c10::IValue result;
    try {
      result = module_.forward({board});
    } catch (const std::exception& error) {
      throw InputError(
          c10::str("forward() fails on a board of the shape ", board.sizes(), ": ", cause_of(error)));
    }
    const std::vector<c10::IValue> pair =
        result.isTuple() ? result.toTupleRef().elements().vec() : std::vector<c10::IValue>();
    if (pair.size() != 2 || !pair[0].isTensor() || !pair[1].isTensor())
      throw InputError("forward() must return a tuple of two tensors, the policy and the value");
    return {pair[0].toTensor().to(at::kFloat).contiguous(), pair[1].toTensor().to(at::kFloat).contiguous()};
  }

  torch::jit::Module module_;
  Encoding encoding_;
  std::string label_;
};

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
void read_metadata(const torch::jit::Module& module, Model& model) {
  const c10::IValue metadata = module.attr("metadata", c10::IValue());
  if (!metadata.isGenericDict()) return;
  Game game;
  Settings settings;
  settings.section("game", game);
  std::map<std::string, std::string> texts;
  bool names_game = false;
  for (const auto& entry : metadata.toGenericDict()) {
    if (!entry.key().isString() || !entry.value().isString()) continue;
    const std::string& key = entry.key().toStringRef();
    texts[key] = entry.value().toStringRef();
    names_game = names_game || key.starts_with("game.");
    if (key.starts_with("game.")) settings.set(key, texts[key]);
  }
  game.resolve();
  if (names_game) model.game = game;
  model.scale = ValueScale::from_metadata(texts, model.game);
}

}  // namespace

Model TorchBackend::from_torchscript(const std::filesystem::path& file,
                                     const std::optional<Game>& game) const {
  const torch::jit::Module module = load_module(file);
  Model model = {.game = game.value_or(Game())};
  model.scale = ValueScale::from_metadata({}, model.game);
  try {
    read_metadata(module, model);
  } catch (const InputError& error) {
    throw InputError(file.string() + ": in its metadata, " + error.what());
  }
  model.exact = model.fast = [module, game = model.game, name = file.string()] {
    return std::make_unique<TorchScriptEvaluator>(module, game, name + ", as a model for " + game.name());
  };

  // A trial finds most faults before any game starts, a batch size that tracing has fixed among them.
  for (const int rows : {1, 3}) {
    Batch batch = batch_of(model.game, std::vector(rows, Position(model.game)));
    model.exact()->evaluate(batch);
  }
  return model;
}

}  // namespace outflank::model
