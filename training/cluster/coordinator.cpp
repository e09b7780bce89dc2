#include "training/cluster/coordinator.h"

#include <algorithm>
#include <csignal>
#include <string_view>

#include "common/checksum.h"
#include "common/cores.h"

namespace outflank::training {

struct Coordinator::Message {
  enum class Kind { kBegin, kPlay, kLearn, kSettle, kGather, kReturn };

  Kind kind = Kind::kReturn;
  selfplay::SelfPlay::Plan plan;
  long step = 0;
  float rate_factor = 0;
};

namespace {

// As keys and values, each ended by a zero byte.
void share_config(RunConfig& config, Ranks& ranks) {
  std::string text;
  for (const auto& [key, value] : config.values())
    text.append(key).append(1, '\0').append(value).append(1, '\0');
  ranks.broadcast_list(text);
  if (ranks.is_leader()) return;
  const Settings settings = config.settings();
  for (const char* next = text.data(); next != text.data() + text.size();) {
    const std::string_view key = next;
    const std::string_view value = next + key.size() + 1;
    settings.set(key, value);
    next += key.size() + value.size() + 2;
  }
  config.game.resolve();
  config.model.resolve(config.game);
}

void share_replay(selfplay::ReplayWindow& replay, Ranks& ranks) {
  constexpr std::int64_t kRowsAtOnce = 1 << 17;
  std::array<std::int64_t, 2> range = {replay.begin(), replay.end()};
  ranks.broadcast(range);
  if (!ranks.is_leader()) replay.restart(range[0]);
  for (std::int64_t first = range[0]; first < range[1]; first += kRowsAtOnce) {
    Tensor rows = ranks.is_leader() ? replay.rows(first, std::min(first + kRowsAtOnce, range[1])) : Tensor();
    broadcast_tensor(rows, ranks);
    if (!ranks.is_leader()) replay.restore(rows, first);
  }
}

std::uint32_t fingerprint(const TensorFile& file) {
  std::uint32_t sum = 0;
  for (const auto& [name, tensor] : file.tensors)
    sum = extend_crc32(sum, {reinterpret_cast<const char*>(tensor.bytes.data()), tensor.bytes.size()});
  return sum;
}

// The learner refuses a loss that is not finite, but a finite one can still give a gradient that is not.
void check_finite(const TensorFile& file) {
  for (const auto& [name, tensor] : file.tensors) {
    if (!tensor.is_finite())
      throw std::runtime_error(name + " is no longer finite; try a lower learner.rate");
  }
}

}  // namespace

int thread_count(const RunConfig& config, const Ranks& ranks) {
  return config.threads > 0 ? config.threads : std::max(1, available_cores() / ranks.place().sharers);
}

Coordinator::Coordinator(const RunConfig& config, RunState& state, ThreadPool& pool, Ranks& ranks)
    : config_(config),
      state_(state),
      pool_(pool),
      ranks_(ranks),
      device_(model::device_for(config.model, model::choose_device(config.device, ranks.place().local_rank))),
      model_(state.weights, device_) {
  if (ranks.count() > 1) {
    if (ranks.is_leader()) {
      send({Message::Kind::kBegin});
      RunConfig copy = config;
      share_config(copy, ranks);
    }
    share_replay(state.replay, ranks);
    state.self_play->deal();
  }
  share_network();
}

void Coordinator::follow(Ranks& ranks, const Interrupt& interrupt) {
  Message first;
  ranks.broadcast(first);
  if (first.kind == Message::Kind::kBegin) {
    RunConfig config;
    share_config(config, ranks);
    ThreadPool pool(thread_count(config, ranks));
    RunState state(config, pool, ranks);
    Coordinator coordinator(config, state, pool, ranks);
    coordinator.interrupt_ = &interrupt;
    coordinator.execute();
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
    if (message.kind == Message::Kind::kPlay) play(message.plan, [&] { execute(); });
    if (message.kind == Message::Kind::kLearn) learn(message.step, message.rate_factor);
    if (message.kind == Message::Kind::kSettle) settle();
    if (message.kind == Message::Kind::kGather) gather();
  }
}

void Coordinator::share_network() {
  learner_.reset();
  broadcast_tensors(state_.weights->file, ranks_);
  broadcast_tensors(state_.optimizer, ranks_);
  learner_.emplace(*state_.weights, state_.optimizer, config_.learner, pool_, ranks_, device_);
  model_.refresh();
}

selfplay::Round Coordinator::play(const selfplay::SelfPlay::Plan& plan,
                                  const std::function<void()>& meanwhile) {
  send({Message::Kind::kPlay, plan});
  selfplay::SelfPlay::Plan own = plan;
  own.batches_in_flight = device_.batches_in_flight();
  const std::function<void()> learn_and_return = [&] {
    meanwhile();
    send({Message::Kind::kReturn});
  };
  selfplay::Round round =
      state_.self_play->play(model().fast, own, device_.is_cpu() ? nullptr : learn_and_return);
  state_.replay.add(round.examples);

  // A signal to any rank stops the run.
  const int signal =
      std::ranges::max(ranks_.all_gather_one(interrupt_ != nullptr ? interrupt_->exit_status() - 128 : 0));
  if (signal > 0 && ranks_.is_leader()) std::raise(signal);
  return round;
}

model::Losses Coordinator::learn(long step, float rate_factor) {
  send({.kind = Message::Kind::kLearn, .step = step, .rate_factor = rate_factor});
  settled_ = false;
  const Random random = random_stream(config_, RandomStream::kReplay).fork(step);
  return learner_->step(
      [&](int part, int count, model::Examples& examples) {
        state_.replay.sample(count, random.fork(part), examples);
      },
      step, rate_factor);
}

void Coordinator::settle() {
  if (std::exchange(settled_, true)) return;
  send({Message::Kind::kSettle});
  learner_->settle();
  if (ranks_.is_leader())
    check_finite(state_.weights->file);  // before anything plays with them or saves them
  model_.refresh();
}

bool Coordinator::gather() {
  check_finite(state_.optimizer);
  if (ranks_.count() == 1) return true;
  send({Message::Kind::kGather});
  state_.self_play->gather();
  const auto all = ranks_.all_gather_one(fingerprint(state_.weights->file));
  if (std::ranges::count(all, all[0]) == ranks_.count()) return true;
  share_network();
  return false;
}

}  // namespace outflank::training
