#include "python/native/player.h"

#include <nanobind/stl/unique_ptr.h>

#include "model/load.h"
#include "model/pretrained.h"

namespace outflank::python {

namespace {

engine::PlayerSpec load_spec(const std::string& text) {
  std::optional<engine::PlayerSpec> spec;
  JobRunner().run([&] { spec = engine::PlayerSpec::load(text); });
  return *spec;
}

// For a pickle. The file at the model's path may have changed or gone by the time that is read.
std::optional<nb::bytes> weights_of(const BoundPlayer& player) {
  const model::Model* const own = player.spec().model();
  if (own == nullptr || !own->weights || player.spec().model_path() == model::kPretrainedName)
    return std::nullopt;
  const std::string bytes = own->weights->file.serialise();
  return nb::bytes(bytes.data(), bytes.size());
}

engine::PlayerSpec spec_with_weights(std::string text, const std::string& path, const nb::bytes& bytes) {
  if (text.ends_with(path)) text.replace(text.size() - path.size(), path.size(), ".");  // which always exists
  const auto weights =
      std::make_shared<const model::Weights>(model::Weights::parse({bytes.c_str(), bytes.size()}, path));
  return engine::PlayerSpec::parse(text).with_model(model::Backend().from_weights(weights), path);
}

}  // namespace

BoundPlayer::BoundPlayer(engine::PlayerSpec spec, int threads, std::uint64_t seed)
    : spec_(std::move(spec)),
      threads_(threads),
      seed_(seed),
      player_(spec_.with_strong_default(), thread_count(threads), seed, runner_.interrupt()) {}

BoundPlayer::BoundPlayer(const FunctionModel& network, std::string options, int threads, std::uint64_t seed)
    : network_(network),
      options_(std::move(options)),
      spec_(engine::PlayerSpec::of(network.on(runner_), options_)),
      threads_(threads),
      seed_(seed),
      player_(spec_, thread_count(threads), seed, runner_.interrupt()) {}

std::unique_ptr<BoundPlayer> BoundPlayer::copy() const {
  return network_ ? std::make_unique<BoundPlayer>(*network_, options_, threads_, seed_)
                  : std::make_unique<BoundPlayer>(spec_, threads_, seed_);
}

std::optional<Game> BoundPlayer::game() const {
  return spec_.model() != nullptr ? std::optional(spec_.model()->game) : std::nullopt;
}

engine::PlayerSpec BoundPlayer::spec_on(JobRunner& runner) const {
  return network_ ? engine::PlayerSpec::of(network_->on(runner), options_) : spec_;
}

Fields BoundPlayer::analyze(const records::Record& record) {
  engine::LiveGame live(record);
  if (!record.moves.empty()) live.pass_if_forced();  // as Record.end() does
  engine::Decision decision;
  runner_.run([&] {
    player_.forget();
    decision = player_.decide({.game = &live, .lines = 1});
    if (player_.spec().is_external()) player_.release();  // its process would end with this thread
  });

  const int size = record.start.size();
  nb::dict policy;
  for (const mcts::Analysis::Choice& choice : decision.policy)
    policy[move_name(choice.move, size).c_str()] = choice.probability;
  std::vector<Move> line = decision.best.empty() ? std::vector<Move>() : decision.best.front().line;
  std::erase(line, kPass);
  nb::dict fields;
  fields["move"] = move_name(decision.move, size);
  fields["value"] = decision.value;
  fields["policy"] = policy;
  fields["discs"] = decision.discs;
  fields["exact"] = decision.exact;
  fields["line"] = names_of(line, size);
  fields["depth"] = decision.depth;
  fields["nodes"] = decision.nodes;
  return fields;
}

void bind_players(nb::module_& module) {
  nb::class_<BoundPlayer>(module, "Player")
      .def(
          "__init__",
          [](BoundPlayer* self, const std::string& text, int threads, std::uint64_t seed) {
            new (self) BoundPlayer(load_spec(text), threads, seed);
          },
          "text"_a, "threads"_a, "seed"_a)
      .def(
          "__init__",
          [](BoundPlayer* self, const std::string& text, const std::string& path, const nb::bytes& weights,
             int threads, std::uint64_t seed) {
            new (self) BoundPlayer(spec_with_weights(text, path, weights), threads, seed);
          },
          "text"_a, "path"_a, "weights"_a, "threads"_a, "seed"_a)
      .def(
          "__init__",
          [](BoundPlayer* self, const Game& game, nb::handle function, float margin_weight,
             const std::string& value_curve, const std::string& options, int threads, std::uint64_t seed) {
            new (self) BoundPlayer({game, function, margin_weight, value_curve}, options, threads, seed);
          },
          "game"_a, "function"_a, "margin_weight"_a, "value_curve"_a, "options"_a, "threads"_a, "seed"_a)
      .def_prop_ro("name", [](const BoundPlayer& self) { return self.spec().name(); })
      .def_prop_ro("model_path", [](const BoundPlayer& self) { return self.spec().model_path(); })
      .def("weights", weights_of)
      .def("copy", &BoundPlayer::copy)
      .def_prop_ro("game", &BoundPlayer::game)
      .def("analyze", &BoundPlayer::analyze, "record"_a);
}

}  // namespace outflank::python
