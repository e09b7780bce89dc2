// LibTorch's forward pass and the core's, which follow the same description by separate code.

#include "model/fold.h"
#include "model/torch/backend.h"
#include "model/torch/network.h"
#include "tests/model/support.h"

namespace outflank::model {
namespace {

TEST(Forward, TheCoreAgreesWithLibTorchOnEveryHead) {
  for (const auto& [game, options] : {std::pair{Game(), kSmallPattern},
                                      {Game::reversi(10), kSmallPattern},
                                      {Game::reversi(6), kSmallResnet},
                                      {Game::othello(10), kSmallResnet},
                                      {Game::royal(4, 7), kSmallResnet}}) {
    SCOPED_TRACE(game.name() + " " + options.type);
    const auto weights = lively_weights(game, options);
    const std::vector<Position> positions = varied_positions(game, 12);
    const Answers wanted = answers_of([&] { return make_torch_evaluator(weights); }, positions, 12);
    const Answers got = answers_of(make_model(weights).exact, positions, 4);
    ASSERT_GT(spread_of(wanted.values), 0.01F);
    expect_close(got.priors, wanted.priors, 1e-5, 1e-5);
    expect_close(got.values, wanted.values, 1e-5, 1e-5);

    const TensorFile folded = fold_norms(*weights);  // so that training's pass uses no batch's statistics
    TorchTensors tensors = views_of(folded);
    tensors.merge(views_of(weights->file));
    TorchNetwork network(*weights, tensors);
    const at::Tensor owners =
        network.forward(network.encode(batch_of(game, std::span(positions).first(1))), Mode::kTraining)
            .ownership.contiguous();
    expect_close(predict_ownership(*weights, positions[0]),
                 std::vector(owners.data_ptr<float>(), owners.data_ptr<float>() + owners.numel()), 1e-4,
                 1e-5);
  }
}

}  // namespace
}  // namespace outflank::model
