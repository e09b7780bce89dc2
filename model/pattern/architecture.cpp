#include "model/pattern/architecture.h"

#include "common/settings.h"
#include "model/pattern/pattern_graph.h"
#include "model/pattern/patterns.h"
#include "model/pattern/quantised.h"

namespace outflank::model {
namespace {

// The quantised kernels work on whole vectors.
void declare_width(Settings& settings, std::string_view name, int& field, int most, std::string_view help) {
  constexpr int kUnit = 32;
  settings.add({std::string(name), "a multiple of 32 from 32 to " + std::to_string(most), std::string(help),
                [&field] { return std::to_string(field); },
                [&field, most](std::string_view text) {
                  for (int width = kUnit; width <= most; width += kUnit) {
                    if (text != std::to_string(width)) continue;
                    field = width;
                    return true;
                  }
                  return false;
                }});
}

// A bag for each view, and a field for each pattern.
SparseFeatures pattern_features(const Game& game) {
  SparseFeatures features{.bags = kSymmetries};
  const PatternSet set(game);
  features.disc_count_field = set.disc_count_pattern();
  for (const PatternSet::Pattern& pattern : set.patterns())
    features.fields.push_back({pattern.first_row, pattern.rows, pattern.factors});
  features.make_encoder = [game] {
    return [reader = PatternReader(game)](const Batch& batch, std::span<std::int32_t> rows) mutable {
      reader.read_rows(batch, rows);
    };
  };
  features.from_board = [game](Graph& graph) { return add_pattern_rows(graph, PatternSet(game)); };
  return features;
}

class PatternArchitecture final : public Architecture {
 public:
  [[nodiscard]] std::string_view name() const override { return "pattern"; }

  void declare(ModelOptions& options, Settings& settings) const override {
    declare_width(settings, "embedding", options.embedding, 256,
                  "Pattern: numbers in each pattern's embedding.");
    declare_width(settings, "hidden", options.hidden, 1024, "Pattern: width of the dense layers.");
    settings.number("layers", options.layers, 1, 8, "Pattern: dense layers before the heads.");
    settings.number(
        "phases", options.phases, 1, 64,
        "Pattern: parts of the game for which the dense layers and the value head have separate weights.");
    settings.flag("policy_skip", options.policy_skip,
                  "Pattern: the policy head also reads the embeddings' sums.");
  }

  [[nodiscard]] std::string_view objection_to(const Game& game) const override {
    return game.traits().has_patterns ? "" : "the pattern network knows only two colours";
  }

  [[nodiscard]] Network describe(const Game& game, const ModelOptions& options) const override {
    using enum Parameter::Kind;
    Network net(game);
    const Network::Value sums = net.embedding_bag("embedding", pattern_features(game), options.embedding);
    const Network::Value features = net.clipped_relu(sums, kLargestActivation);
    Network::Value hidden = features;
    for (const std::string& layer : dense_layers(options)) {
      hidden = net.linear_by_phase(layer, hidden, options.hidden, kHidden, options.phases);
      hidden = net.clipped_relu(hidden, kLargestActivation);
    }
    net.logits = net.linear("policy", options.policy_skip ? net.concatenate(features, hidden) : hidden,
                            game.squares(), kPlain);
    net.value =
        net.value_curve(net.linear_by_phase("value", hidden, 1, kPlain, options.phases), options.scale(game));
    net.ownership = net.linear("ownership", hidden, game.squares(), kPlain);
    return net;
  }

  void quantise(const Weights& weights, Model& model) const override {
    model.quantised = std::make_shared<const QuantisedNetwork>(weights);
    model.fast = [network = model.quantised] { return make_quantised_evaluator(network); };
  }
};

}  // namespace

std::vector<std::string> dense_layers(const ModelOptions& options) {
  std::vector<std::string> names(options.layers);
  for (int layer = 0; layer < options.layers; ++layer) names[layer] = "dense" + std::to_string(layer);
  return names;
}

const Architecture& pattern_architecture() {
  static const PatternArchitecture architecture;
  return architecture;
}

}  // namespace outflank::model
