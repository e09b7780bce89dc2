#include "dataset/labels.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "arena/workers.h"
#include "common/error.h"
#include "common/random.h"
#include "dataset/example_file.h"
#include "dataset/record_examples.h"
#include "selfplay/game.h"

namespace outflank::dataset {
namespace {

// A record's position after so many plies.
struct Place {
  const records::Record* record;
  std::size_t plies;

  [[nodiscard]] engine::LiveGame game() const {
    const auto moves = record->moves.begin();
    return engine::LiveGame(records::Record{.start = record->start,
                                            .moves = {moves, moves + static_cast<std::ptrdiff_t>(plies)}});
  }
};

std::vector<Place> places_to_label(const std::vector<records::Record>& records) {
  std::vector<Place> places;
  for (const records::Record& record : records) {
    Position position = record.start;
    for (std::size_t plies = 0; plies <= record.moves.size(); ++plies) {
      if (position.can_place()) places.push_back({&record, plies});
      if (plies < record.moves.size()) position.play(record.moves[plies]);
    }
  }
  return places;
}

// A margin in discs is put on the scale of `outcome`. A tree search's values are on it already.
mcts::Values values_of(const engine::Decision& decision, Seat mover, const mcts::Outcome& outcome) {
  if (decision.discs) {
    const double below = std::floor(*decision.discs);
    const auto margin = static_cast<int>(below);
    return {mover,
            std::lerp(outcome(margin), outcome(margin + 1), static_cast<float>(*decision.discs - below))};
  }
  mcts::Values values(mover, decision.value);
  for (Seat seat = 0; seat < decision.values.size(); ++seat) values[seat] = decision.values[seat];
  return values;
}

template <class Rules>
model::Example<Rules> labelled_example(const Rules& rules, const Place& place, const Position& position,
                                       const engine::Decision& decision, const mcts::Outcome& outcome) {
  const auto state = rules.state(position);
  const auto end = rules.state(place.record->end());
  const mcts::Values value = values_of(decision, position.to_move(), outcome);
  auto example =
      make_example(rules, state, value, result_of(*place.record, rules, end, outcome).value_or(value), end);
  auto choice = decision.policy.begin();  // both list the legal squares in rising order
  for (auto legal = state.legal; legal;) example.set_probability(pop_first(legal), (choice++)->probability);
  return example;
}

}  // namespace

TensorFile label_records(const engine::PlayerSpec& spec, const std::vector<records::Record>& records,
                         const LabelOptions& options, const Interrupt& interrupt) {
  const Game game = records.front().start.game();
  const engine::PlayerTraits traits = spec.traits();
  if (!(game.players == 2 ? traits.evaluates : traits.evaluates_every_seat))
    throw InputError(
        fmt::format("{} does not give the values of positions, so it cannot label them", spec.name()));
  const std::vector<Place> places = places_to_label(records);
  if (places.empty()) throw InputError("there is no position in which a disc can be placed");
  check_room_to_unpack(game, std::ssize(places), "split the input; about");
  const mcts::Outcome outcome{game.squares(), spec.model() != nullptr ? spec.model()->margin_weight : 1};

  std::atomic<std::size_t> next = 0;
  engine::Watchdog watchdog(interrupt, std::numeric_limits<double>::infinity(), [&] {
    if (options.progress)
      options.progress(std::min(1.0, static_cast<double>(next) / static_cast<double>(places.size())));
  });
  return with_rules(game, [&]<class Rules>(const Rules& rules) {
    std::vector<model::Example<Rules>> examples(places.size());
    const std::string failure = arena::run_workers(spec.usable_threads(options.threads), watchdog, [&] {
      const auto player = spec.make(game, 1, watchdog.interrupt());
      for (std::size_t index = next++; index < places.size() && !watchdog.interrupt().raised();
           index = next++) {
        const engine::LiveGame live = places[index].game();
        player->new_game(0);  // so that a label does not depend on which thread makes it
        const engine::Decision decision = player->decide_one(live, Random(options.seed).fork(index).next());
        examples[index] = labelled_example(rules, places[index], live.position(), decision, outcome);
      }
    });
    if (interrupt.raised()) throw engine::Interrupted();
    if (!failure.empty()) throw std::runtime_error(failure);
    TensorFile file = make_example_file(game, outcome.margin_weight, std::as_bytes(std::span(examples)));
    file.metadata["labelled_by"] = spec.name();
    return file;
  });
}

}  // namespace outflank::dataset
