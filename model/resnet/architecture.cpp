#include "model/resnet/architecture.h"

#include "common/settings.h"
#include "model/resnet/quantised_tower.h"

namespace outflank::model {
namespace {

using Value = Network::Value;
using enum Parameter::Kind;

Value residual_block(Network& net, int number, Value input, const ModelOptions& options) {
  const int channels = options.channels;
  const std::string name = "block" + std::to_string(number);
  Value inner = net.convolution(name + ".first", input, channels);
  if (options.global_pooling && number % 2 == 0)
    inner = net.add_to_channels(inner, net.linear(name + ".pool", net.mean_pool(inner), channels, kPlain));
  return net.convolution(name + ".second", inner, channels, /*gain=*/0.25F, /*skip=*/input);
}

class ResnetArchitecture final : public Architecture {
 public:
  [[nodiscard]] std::string_view name() const override { return "resnet"; }

  void declare(ModelOptions& options, Settings& settings) const override {
    settings.number("blocks", options.blocks, 1, 64, "Resnet: residual blocks.");
    settings.number("channels", options.channels, 4, 512, "Resnet: channels of the tower.");
    settings.flag("global_pooling", options.global_pooling,
                  "Resnet: every other block also sees each channel's mean over the board.");
  }

  [[nodiscard]] Network describe(const Game& game, const ModelOptions& options) const override {
    Network net(game);
    const Encoding& encoding = net.encoding();
    Value tower = net.convolution("stem", net.planes(), options.channels);
    for (int block = 0; block < options.blocks; ++block) tower = residual_block(net, block, tower, options);

    const Value pooled = net.mean_pool(tower);
    net.logits = net.flatten(net.linear("policy", tower, 1, kPlain));
    const Value hidden = net.relu(net.linear("value_hidden", pooled, 2 * options.channels, kHidden));
    net.value = net.value_curve(net.linear("value", hidden, encoding.values, kPlain), options.scale(game));
    std::optional<Value> asked;  // a game's choices are read from the squares that they are about
    if (encoding.choices > 0) asked = net.masked_sum(tower, Encoding::kAskedPlane);
    net.ownership = net.flatten(net.linear("ownership", tower, encoding.values, kPlain));
    if (asked)
      net.logits = net.concatenate(net.logits, net.linear("choice", *asked, encoding.choices, kPlain));
    return net;
  }

  void quantise(const Weights& weights, Model& model) const override {
    model.fast = [kept = model.weights,
                  tower = std::make_shared<const QuantisedTower>(quantise_tower(weights))] {
      return std::make_unique<FloatNetwork>(kept, make_convolver(tower));
    };
  }

  [[nodiscard]] bool runs_on_gpu() const override { return true; }
  [[nodiscard]] double relative_cost() const override { return 100; }
};

}  // namespace

const Architecture& resnet_architecture() {
  static const ResnetArchitecture architecture;
  return architecture;
}

}  // namespace outflank::model
