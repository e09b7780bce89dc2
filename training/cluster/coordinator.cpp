#include "training/cluster/coordinator.h"

#include <algorithm>
#include <csignal>

#include "common/checksum.h"
#include "common/finite.h"
#include "common/system.h"
#include "engine/watchdog.h"
#include "model/torch/fast_path.h"
#include "training/cluster/broadcast.h"
#include "training/start_from.h"

namespace outflank::training {

// A call that the leader has made, with its arguments.
struct Coordinator::Message {
  enum class Kind { kBegin, kPlay, kLearn, kPublishWeights, kGather, kReturn };

  Kind kind = Kind::kReturn;
  selfplay::SelfPlay::Plan plan;
  double seconds = 0;
  bool has_teacher = false;
  long step = 0;
  float rate_factor = 0;
};

namespace {

std::uint32_t fingerprint(const TensorFile& file) {
  std::uint32_t sum = 0;
  for (const auto& [name, tensor] : file.tensors)
    sum = extend_crc32(sum, {reinterpret_cast<const char*>(tensor.bytes.data()), tensor.bytes.size()});
  return sum;
}

// The learner refuses a loss that is not finite, but a finite one can still give a gradient that is not.
void check_finite(const TensorFile& file, ThreadPool& pool) {
  constexpr std::size_t kSlice = 1 << 16;
  std::vector<std::pair<const std::string*, std::span<const float>>> slices;
  for (const auto& [name, tensor] : file.tensors) {
    const std::span<const float> all = tensor.as();
    for (std::size_t first = 0; first < all.size(); first += kSlice)
      slices.emplace_back(&name, all.subspan(first, std::min(kSlice, all.size() - first)));
  }
  std::vector<char> finite(slices.size());
  pool.run(static_cast<int>(slices.size()),
           [&](int task, int /*thread*/) { finite[task] = all_finite(slices[task].second) ? 1 : 0; });
  if (const auto fault = std::ranges::find(finite, 0); fault != finite.end()) {
    throw std::runtime_error(*slices[fault - finite.begin()].first +
                             " is no longer finite; try a lower learner.rate");
  }
}

}  // namespace

int thread_count(int threads, const Ranks& ranks) {
  return threads > 0 ? threads : std::max(1, available_cores() / ranks.place().sharers);
}

Coordinator::Coordinator(const RunConfig& config, RunState& state, Inputs& inputs, ThreadPool& pool,
                         Ranks& ranks, const Interrupt& interrupt)
    : learner_options_(config.learner),
      data_share_(config.data.batch_share()),
      reanalysed_share_(config.replay.reanalyse),
      batch_random_(random_stream(config, RandomStream::kReplay)),
      reanalysis_random_(random_stream(config, RandomStream::kReanalysis)),
      state_(state),
      data_(inputs.data.training),
      pool_(pool),
      ranks_(ranks),
      interrupt_(interrupt),
      device_(model::check_fast_path(model::choose_device(config.device, ranks.place().local_rank),
                                     state.weights, config.selfplay.batch_size, config.learner.batch_size)),
      model_(state.weights, device_) {
  if (ranks.count() > 1) {
    if (ranks.is_leader()) {
      send({Message::Kind::kBegin});
      RunConfig copy = config;
      broadcast_config(copy, ranks);
    }
    broadcast_window(state.replay, ranks);
    broadcast_window(inputs.data.training, ranks);
    broadcast_weights(state.teacher, ranks);
    inputs.openings = selfplay::gather_transcripts(inputs.openings, ranks, Ranks::To::kAll);
    state.self_play->deal();
  }
  state.self_play->set_openings(std::move(inputs.openings));
  if (state.teacher) teacher_ = evaluators_on_scale(model::make_model(state.teacher, device_), model().scale);
  share_network();
}

void Coordinator::follow(Ranks& ranks, const Interrupt& interrupt) {
  Message first;
  ranks.broadcast(first);
  if (first.kind == Message::Kind::kBegin) {
    RunConfig config;
    broadcast_config(config, ranks);
    ThreadPool pool(thread_count(config.threads, ranks));
    RunState state(config, pool, ranks);
    Inputs inputs(config.game,
                  {config.game, config.model.scale(config.game), config.data, 0, config.replay.symmetries});
    Coordinator(config, state, inputs, pool, ranks, interrupt).execute();
  }
  ranks.leave();
}

void Coordinator::dismiss(Ranks& ranks) {
  Message last{Message::Kind::kReturn};
  ranks.broadcast(last);
  ranks.leave();
}

void Coordinator::send(Message message) {
  if (ranks_.is_leader()) ranks_.broadcast(message);
}

void Coordinator::execute() {
  for (Message message;;) {
    ranks_.broadcast(message);
    if (message.kind == Message::Kind::kReturn) return;
    if (message.kind == Message::Kind::kPlay) {
      if (!message.has_teacher) state_.teacher.reset();
      play(message.plan, message.seconds, [&] { execute(); });
    }
    if (message.kind == Message::Kind::kLearn) learn(message.step, message.rate_factor);
    if (message.kind == Message::Kind::kPublishWeights) publish_weights();
    if (message.kind == Message::Kind::kGather) gather();
  }
}

void Coordinator::share_network() {
  learner_.reset();
  broadcast_tensors(state_.weights->file, ranks_);
  broadcast_tensors(state_.optimizer, ranks_);
  learner_.emplace(*state_.weights, state_.optimizer, learner_options_, pool_, ranks_, device_);
  model_.refresh();
}

// A signal to any rank stops the run.
void Coordinator::pass_on_signals() {
  const int signal = std::ranges::max(ranks_.all_gather_one(interrupt_.exit_status() - 128));
  if (signal > 0 && ranks_.is_leader() && !interrupt_.raised()) std::raise(signal);
}

const selfplay::Round& Coordinator::play(const selfplay::SelfPlay::Plan& plan, double seconds,
                                         const std::function<void()>& meanwhile) {
  send({Message::Kind::kPlay, plan, seconds, state_.teacher != nullptr});
  if (!state_.teacher) teacher_ = nullptr;
  const model::ModelOptions& network = teacher_ ? state_.teacher->options : state_.weights->options;
  selfplay::SelfPlay::Plan own = plan;
  own.batches_in_flight = model::device_for(network, device_).batches_in_flight();
  const std::function<void()> learn_and_return = [&] {
    meanwhile();
    send({Message::Kind::kReturn});
  };
  const engine::Watchdog watchdog(interrupt_, seconds);
  const selfplay::Round& round =
      state_.self_play->play(teacher_ ? teacher_ : model().fast, own,
                             device_.is_cpu() ? nullptr : learn_and_return, watchdog.interrupt());
  if (!round.abandoned) {
    const std::int64_t before = state_.replay.end();
    state_.replay.add(round.examples, &pool_);
    if (!teacher_) reanalyse(state_.replay.end() - before, own);
  }
  pass_on_signals();
  return round;
}

// They join the window as new examples, since its files are never rewritten.
void Coordinator::reanalyse(std::int64_t played, const selfplay::SelfPlay::Plan& plan) {
  const auto count = static_cast<int>(reanalysed_share_ * static_cast<double>(played) / ranks_.count());
  if (count == 0) return;
  const Random random = reanalysis_random_.fork(state_.replay.end()).fork(ranks_.rank());
  model::Examples examples = model::no_examples(state_.weights->game);
  state_.replay.sample(count, random.fork(0), examples);
  state_.self_play->reanalyse(model().fast, plan, random.fork(1), examples);
  state_.replay.add(examples, &pool_);
}

// The files' share is rounded up or down at random, so that it is right on average in the smallest part.
void Coordinator::sample(int count, Random random, model::Examples& examples) const {
  const auto from_files = static_cast<int>(data_share_ * count + random.fork(0).uniform());
  state_.replay.sample(count - from_files, random, examples);
  data_.sample_more(from_files, random.fork(1), examples);
}

model::Losses Coordinator::learn(long step, float rate_factor) {
  send({.kind = Message::Kind::kLearn, .step = step, .rate_factor = rate_factor});
  is_published_ = false;
  const Random random = batch_random_.fork(step);
  return learner_->step(
      [&](int part, int count, model::Examples& examples) { sample(count, random.fork(part), examples); },
      step, rate_factor);
}

void Coordinator::publish_weights() {
  if (std::exchange(is_published_, true)) return;
  send({Message::Kind::kPublishWeights});
  learner_->fetch_weights();
  if (ranks_.is_leader()) check_finite(state_.weights->file, pool_);  // before anything plays with them
  model_.refresh();
  pass_on_signals();
}

bool Coordinator::gather() {
  check_finite(state_.optimizer, pool_);
  if (ranks_.count() == 1) return true;
  send({Message::Kind::kGather});
  state_.self_play->gather();
  const auto all = ranks_.all_gather_one(fingerprint(state_.weights->file));
  if (std::ranges::count(all, all[0]) == ranks_.count()) return true;
  share_network();
  return false;
}

}  // namespace outflank::training
