#include "python/native/player.h"

#include <fmt/core.h>

#include <cmath>

#include "common/error.h"

namespace outflank::python {

BoundPlayer::BoundPlayer(const std::string& text, int threads, std::uint64_t seed)
    : player_(engine::PlayerSpec::load(text), thread_count(threads), seed, runner_.interrupt()) {}

BoundPlayer::BoundPlayer(const FunctionModel& network, std::string options, int threads, std::uint64_t seed)
    : network_(network),
      options_(std::move(options)),
      player_(spec_on(runner_), thread_count(threads), seed, runner_.interrupt()) {}

std::optional<Game> BoundPlayer::game() const {
  const model::Model* const own = player_.spec().model();
  return own != nullptr ? std::optional(own->game) : std::nullopt;
}

engine::PlayerSpec BoundPlayer::spec_on(JobRunner& runner) const {
  return network_ ? engine::PlayerSpec::of(network_->on(runner), options_) : player_.spec();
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
      .def(nb::init<const std::string&, int, std::uint64_t>(), "text"_a, "threads"_a, "seed"_a,
           nb::call_guard<nb::gil_scoped_release>())
      .def(
          "__init__",
          [](BoundPlayer* self, const Game& game, nb::handle function, float margin_weight,
             const std::string& options, int threads, std::uint64_t seed) {
            if (std::isnan(margin_weight) || margin_weight < 0 || margin_weight > 1)
              throw InputError(fmt::format("margin_weight must be from 0 to 1, not {}", margin_weight));
            new (self) BoundPlayer({game, function, margin_weight}, options, threads, seed);
          },
          "game"_a, "function"_a, "margin_weight"_a, "options"_a, "threads"_a, "seed"_a)
      .def_prop_ro("name", &BoundPlayer::name)
      .def_prop_ro("game", &BoundPlayer::game)
      .def("analyze", &BoundPlayer::analyze, "record"_a);
}

}  // namespace outflank::python
