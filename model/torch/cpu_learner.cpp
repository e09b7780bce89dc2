// Learning on the CPU. Each thread runs the network on its own part of a batch, and then each tensor is
// updated by one thread. For a given number of threads and ranks, a step repeats exactly.

#include <torch/csrc/autograd/autograd.h>

#include <map>

#include "model/pattern/learning/factoriser.h"
#include "model/pattern/learning/pattern_gradient.h"
#include "model/pattern/learning/sparse_gradient.h"
#include "model/torch/learner_backend.h"
#include "model/torch/loss.h"
#include "model/torch/optimizer.h"

namespace outflank::model {
namespace {

template <class Number>
std::span<Number> numbers_of(const at::Tensor& tensor) {
  return {tensor.data_ptr<Number>(), static_cast<std::size_t>(tensor.numel())};
}

// The first fields are the largest, so they are dealt to the threads to and fro.
std::vector<std::vector<int>> deal_out(int fields, int threads) {
  std::vector<std::vector<int>> groups(std::min(fields, threads));
  for (int field = 0; field < fields; ++field) {
    const int turn = field % (2 * threads);
    groups[std::min(turn, 2 * threads - 1 - turn)].push_back(field);
  }
  return groups;
}

class CpuLearner final : public Learner::Backend {
 public:
  CpuLearner(Weights& weights, TensorFile& state, LearnerOptions options, ThreadPool& pool, Ranks& ranks)
      : encoding_(weights.game),
        scale_(weights.options.scale(weights.game)),
        options_(std::move(options)),
        pool_(pool),
        ranks_(ranks),
        tensors_(views_of(weights.file)),
        optimizer_(weights, tensors_, views_of(state), options_) {
    const Network network = describe_network(weights.game, weights.options);
    if (network.features()) {
      const Parameter& table = network.parameters().front();
      table_ = weights.file.tensors.at(table.name).as();
      row_moments_ = state.tensors.at(table.name + ".second_moment").as();
      fields_ = network.features()->fields;
      sparse_.emplace(table.shape[0], table.shape[1]);
      field_groups_ = deal_out(static_cast<int>(fields_.size()), pool.size());
      if (options_.factor_rate > 0) make_factorisers(fields_, table, state);
    }
    constexpr int kSmallestPart = 8;
    const int share = part_size(options_.batch_size, ranks.rank(), ranks.count());
    const int parts = std::clamp(share / kSmallestPart, 1, pool.size());
    for (int part = 0; part < parts; ++part) {
      const int rows = part_size(share, part, parts);
      parts_.push_back({rows, no_examples(weights.game), at::zeros(optimizer_.size() + Loss::kTerms)});
      if (const auto& features = network.features(); features && !options_.autograd) {
        parts_.back().fused = PatternGradient::create(weights, options_);
        touched_.push_back({at::empty({rows, features->bags, std::ssize(features->fields)}, at::kInt),
                            at::empty({rows, network.size(0)})});
      } else {
        touched_.emplace_back();
        parts_.back().network.emplace(network, tensors_);
        parts_.back().targets = empty_targets(encoding_, rows, at::kFloat);
      }
    }
  }

  Losses step(const Learner::Sampler& sampler, long step, float rate_factor) override {
    pool_.run(std::ssize(parts_), [&](int part, int /*thread*/) { differentiate(sampler, part); });
    const at::Tensor& sums = parts_[0].sums;
    for (std::size_t part = 1; part < parts_.size(); ++part) sums.add_(parts_[part].sums);
    ranks_.all_reduce(numbers_of<float>(sums));
    const Losses losses = finite_losses(sums);

    const std::vector<Touched> touched = touched_on_all_ranks();
    const at::Tensor rates = optimizer_.rates(step, rate_factor);
    const int groups = static_cast<int>(field_groups_.size());
    pool_.run(groups + optimizer_.count(), [&](int task, int /*thread*/) {
      prepare_thread_for_torch();
      if (task < groups) {
        update_fields(field_groups_[task], touched, step, rate_factor);
      } else {
        optimizer_.update(task - groups, sums, rates);
      }
    });
    return losses;
  }

 private:
  // One thread's share of a batch.
  struct Part {
    int rows;
    Examples examples;
    at::Tensor sums;  // see flatten_step()

    // A pattern network has the first, unless it is to use autograd as any other does.
    std::unique_ptr<PatternGradient> fused;
    std::optional<TorchNetwork> network;
    Targets targets;
  };

  // The embedding table's gradient, in the sparse form in which it travels between ranks: the rows that each
  // position picked, and the gradients of their sums.
  struct Touched {
    at::Tensor rows;       // [position, bag, field]
    at::Tensor gradients;  // [position, bag * width]
  };

  void make_factorisers(std::span<const SparseFeatures::Field> fields, const Parameter& table,
                        TensorFile& state) {
    const std::span<float> gradients = state.tensors.at(table.name + ".factor_gradient").as();
    const std::span<float> moments = state.tensors.at(table.name + ".factor_second_moment").as();
    const std::size_t width = table.shape[1];
    for (int field = 0; field < std::ssize(fields); ++field) {
      const std::size_t first = Factoriser::count_rows(fields.first(field));
      const std::size_t rows = Factoriser::count_rows(fields.subspan(field, 1));
      if (rows == 0) continue;
      factorisers_.try_emplace(field, fields[field], gradients.subspan(first * width, rows * width),
                               moments.subspan(first, rows));
    }
  }

  void differentiate(const Learner::Sampler& sampler, int number) {
    prepare_thread_for_torch();
    Part& part = parts_[number];
    sampler(number * ranks_.count() + ranks_.rank(), part.rows, part.examples);
    if (!part.network) return differentiate_by_hand(part, touched_[number]);
    Batch batch(encoding_);
    fill_targets(part.targets, part.examples, encoding_, batch);
    const at::Tensor input = part.network->encode(batch);
    const Outputs outputs =
        part.network->forward(input, number == 0 ? Mode::kTrainingAndTracking : Mode::kTraining);
    const Loss loss = compute_loss(outputs, part.targets, options_, scale_);

    std::vector<at::Tensor> leaves = optimizer_.trained();
    if (outputs.embedded.defined()) leaves.push_back(outputs.embedded);
    std::vector<at::Tensor> gradients = torch::autograd::grad({loss.total}, leaves);
    if (outputs.embedded.defined()) {
      touched_[number] = {input, gradients.back().contiguous()};
      gradients.pop_back();
    }
    part.sums = flatten_step(gradients, loss);
  }

  void differentiate_by_hand(Part& part, const Touched& touched) const {
    float* const sums = part.sums.zero_().data_ptr<float>();
    sort_by_discs(part.examples);
    const Losses losses = part.fused->differentiate(
        part.examples, {optimizer_.split(sums), numbers_of<std::int32_t>(touched.rows),
                        numbers_of<float>(touched.gradients)});
    std::ranges::copy(std::array{losses.policy, losses.value, losses.ownership}, sums + optimizer_.size());
  }

  std::vector<Touched> touched_on_all_ranks() {
    if (!sparse_ || ranks_.count() == 1) return touched_;
    const auto joined = [&](at::Tensor Touched::* field) {
      std::vector<at::Tensor> pieces;
      pieces.reserve(touched_.size());
      for (const Touched& part : touched_) pieces.push_back(part.*field);
      const at::Tensor own = at::cat(pieces);
      const auto all = ranks_.gather_bytes({static_cast<const std::byte*>(own.data_ptr()), own.nbytes()},
                                           own[0].nbytes(), Ranks::To::kAll);
      at::Tensor result = at::empty({options_.batch_size, own[0].numel()}, own.options());
      std::memcpy(result.data_ptr(), all.data(), result.nbytes());
      return result;
    };
    return {{joined(&Touched::rows), joined(&Touched::gradients)}};
  }

  void update_fields(std::span<const int> fields, const std::vector<Touched>& touched, long step,
                     float rate_factor) {
    for (const auto& [rows, gradients] : touched)
      sparse_->add(fields, numbers_of<std::int32_t>(rows), numbers_of<float>(gradients));
    for (const int field : fields) update_field(field, step, rate_factor);
  }

  void update_field(int field, long step, float rate_factor) {
    const SparseGradient::Rows rows = sparse_->take(fields_[field]);
    if (const auto found = factorisers_.find(field); found != factorisers_.end()) {
      found->second.add(rows);
      if ((step + 1) % Factoriser::kStepsPerUpdate == 0)
        found->second.apply(table_, rate_factor * options_.factor_rate);
    }
    rows.apply(table_, row_moments_, rate_factor * options_.embedding_rate);
    if (const float kept = options_.embedding_kept(step, rate_factor); kept < 1) {
      const std::size_t width = rows.width;
      for (float& number : table_.subspan(fields_[field].first_row * width, fields_[field].rows * width))
        number *= kept;
    }
  }

  Encoding encoding_;
  ValueScale scale_;
  LearnerOptions options_;
  ThreadPool& pool_;
  Ranks& ranks_;
  TorchTensors tensors_;
  Optimizer optimizer_;
  std::vector<SparseFeatures::Field> fields_;   // of the embedding table
  std::vector<std::vector<int>> field_groups_;  // each is updated by one thread
  std::optional<SparseGradient> sparse_;
  std::map<int, Factoriser> factorisers_;  // for the fields that have factors
  std::span<float> table_;
  std::span<float> row_moments_;
  std::vector<Part> parts_;
  std::vector<Touched> touched_;  // for each part
};

}  // namespace

std::unique_ptr<Learner::Backend> make_cpu_learner(Weights& weights, TensorFile& state,
                                                   const LearnerOptions& options, ThreadPool& pool,
                                                   Ranks& ranks) {
  prepare_thread_for_torch();
  return std::make_unique<CpuLearner>(weights, state, options, pool, ranks);
}

}  // namespace outflank::model
