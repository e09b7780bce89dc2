#pragma once

// A network's shape, written once. Its list of parameters, LibTorch's forward pass (torch/network.cpp), the
// plain float32 one (float_network.cpp) and the exported graph (export/inference_graph.cpp) all follow from
// it.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/evaluator.h"
#include "model/graph.h"
#include "model/value_scale.h"

namespace outflank::model {

inline constexpr float kNormEpsilon = 1e-5F;  // added to batch norm's variance

// Which of `phases` equal parts of the game a position with so many discs is in.
constexpr int phase_of(int discs, int squares, int phases) { return discs * phases / (squares + 1); }

// One tensor of a network.
struct Parameter {
  // Which rule of the optimiser moves it.
  enum class Kind {
    kEmbedding,  // row-wise RMSProp, on the rows that a batch picks
    kHidden,     // Muon or AdamW, with weight decay
    kPlain,      // AdamW: heads, biases and gains
    kStatistic,  // none: batch norm's running mean and variance
  };

  std::string name;
  std::vector<std::int64_t> shape;
  Kind kind;
  float mean = 0;  // of its initial values
  float deviation = 0;
  int phases = 1;  // its first axis holds so many layers, one after another

  [[nodiscard]] std::int64_t size() const;
};

// Sparse input features, as in NNUE: a position picks rows of an embedding table. The picks come in `bags`,
// and each bag has one row of every field.
struct SparseFeatures {
  // Some of the base-3 digits of a field's rows, by their place values; see
  // model/pattern/learning/factoriser.h.
  using Factor = std::vector<int>;

  struct Field {
    int first_row;
    int rows;
    std::vector<Factor> factors;
  };

  // Writes each position's rows: [position, bag, field].
  using Encoder = std::function<void(const Batch& batch, std::span<std::int32_t> rows)>;

  int bags;
  std::vector<Field> fields;                       // in the table's order
  std::function<Encoder()> make_encoder;           // one for each thread
  std::function<Graph::Value(Graph&)> from_board;  // the same rows, computed inside an exported model
  int disc_count_field = 0;                        // whose own row is the number of discs
};

class Network {
 public:
  using Value = int;  // the number of the node that computes it
  using Kind = Parameter::Kind;

  // Each is explained at the method that adds it.
  enum class Op {
    kPlanes,
    kEmbeddingBag,
    kLinear,
    kConvolution,
    kRelu,
    kClippedRelu,
    kTanh,
    kHardTanh,
    kPickPhase,
    kMeanPool,
    kMaskedSum,
    kAddToChannels,
    kFlatten,
    kConcatenate,
  };

  struct Node {
    Op op;
    std::vector<Value> inputs;
    int channels;
    bool spatial = false;  // whether it has its channels on every square, or only once
    std::string layer;     // how the names of its tensors begin
    float limit = 0;       // of kClippedRelu; for kHardTanh, the input that gives 1
    int plane = 0;         // of kMaskedSum
  };

  explicit Network(const Game& game) : encoding_(game) {}

  // A network begins with one of these two inputs. The first is the game's planes and a plane of ones, which
  // tells an empty square from a convolution's padding. The second is the sum of each bag's embeddings, with
  // the bags side by side.
  Value planes();
  Value embedding_bag(const std::string& table, SparseFeatures features, int width);

  // A fully connected layer. On a spatial input it is a 1x1 convolution.
  Value linear(const std::string& layer, Value input, int outputs, Kind kind);

  // A fully connected layer with weights for each phase of the game, as in Stockfish's layer stacks. It is
  // written as all the phases' outputs, of which one phase's are picked. It needs an embedding_bag().
  Value linear_by_phase(const std::string& layer, Value input, int outputs, Kind kind, int phases);

  // ReLU(BatchNorm(3x3 convolution) + skip). `gain` is the batch norm's initial scale.
  Value convolution(const std::string& layer, Value input, int outputs, float gain = 1,
                    std::optional<Value> skip = {});

  Value relu(Value input);
  Value clipped_relu(Value input, float limit);

  // From the value head to values between -1 and 1: a tanh, or a straight line that is cut off there.
  Value value_curve(Value head, const ValueScale& scale);

  // Each channel's mean over the board, and its sum over the squares of one of the input's planes.
  Value mean_pool(Value input);
  Value masked_sum(Value input, int plane);

  // Adds the same bias on every square.
  Value add_to_channels(Value input, Value bias);

  // A spatial value as one vector, channel after channel.
  Value flatten(Value input);
  Value concatenate(Value first, Value second);

  [[nodiscard]] const Encoding& encoding() const { return encoding_; }
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }  // each after its inputs
  [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }
  [[nodiscard]] const std::optional<SparseFeatures>& features() const { return features_; }

  // How many numbers a value has for each position.
  [[nodiscard]] int size(Value of) const;

  // About how many numbers training keeps of each position for the backward pass.
  [[nodiscard]] std::int64_t activations() const;

  // For each node, the last one that reads it on the way to `outputs`. That is nodes().size() for the outputs
  // themselves, and kUnused for a node that they do not need.
  static constexpr int kUnused = -1;
  [[nodiscard]] std::vector<int> last_readers(const std::vector<Value>& outputs) const;

  // The heads, which are vectors. See Encoding for their sizes.
  Value logits = 0;     // [policy_size], not yet masked to the legal moves
  Value value = 0;      // [values], from -1 to 1
  Value ownership = 0;  // [values * squares]: who ends up with each square, KataGo's auxiliary target

 private:
  Value add(Node node);
  Value elementwise(Op op, Value input);
  void add_weight(const std::string& layer, std::vector<std::int64_t> shape, Kind kind);

  Encoding encoding_;
  std::vector<Node> nodes_;
  std::vector<Parameter> parameters_;
  std::optional<SparseFeatures> features_;
};

}  // namespace outflank::model
