#include "dataset/labels.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>

#include "arena/workers.h"
#include "common/checksum.h"
#include "common/error.h"
#include "common/random.h"
#include "common/stopwatch.h"
#include "dataset/example_file.h"
#include "dataset/label_journal.h"
#include "dataset/record_examples.h"
#include "model/weights.h"

namespace outflank::dataset {
namespace {

// A record's position after so many plies.
struct Place {
  std::shared_ptr<const records::Record> record;
  std::size_t plies;
  Position position;

  [[nodiscard]] engine::LiveGame game() const {
    const auto moves = record->moves.begin();
    return engine::LiveGame(records::Record{.start = record->start,
                                            .moves = {moves, moves + static_cast<std::ptrdiff_t>(plies)}});
  }
};

// The places of a file in which a disc can be placed, some records' at a time.
class PlaceReader {
 public:
  PlaceReader(const LabelOptions& options, const Interrupt& interrupt)
      : reader_(options.input, options.game.value_or(Game())) {
    reader_.stop_on(interrupt);
    next_ = reader_.next();
    if (interrupt.raised()) throw engine::Interrupted();
    if (!next_) throw InputError(fmt::format("{}: it holds no games or positions", reader_.name()));
    game_ = options.game.value_or(next_->start.game());
  }

  [[nodiscard]] const Game& game() const { return game_; }

  // None at the end.
  std::vector<Place> read() {
    constexpr std::size_t kPlacesAtOnce = 4096;
    std::vector<Place> places;
    for (; next_ && places.size() < kPlacesAtOnce; next_ = reader_.next()) {
      check_game(*next_, game_, reader_);
      const auto record = std::make_shared<const records::Record>(std::move(*next_));
      Position position = record->start;
      for (std::size_t plies = 0; plies <= record->moves.size(); ++plies) {
        if (position.can_place()) places.push_back({record, plies, position});
        if (plies < record->moves.size()) position.play(record->moves[plies]);
      }
    }
    return places;
  }

 private:
  records::RecordReader reader_;
  std::optional<records::Record> next_;
  Game game_;
};

void check_count(std::int64_t count, const Game& game) {
  if (count == 0) throw InputError("there is no position in which a disc can be placed");
  if (count <= most_examples_in_file(game)) return;
  throw InputError(fmt::format("a file of examples holds at most {} positions; split the input",
                               most_examples_in_file(game)));
}

// A first reading, which finds a file's faults before the work. 0 for an input that can be read only once.
std::int64_t count_places(const LabelOptions& options, const Interrupt& interrupt) {
  if (std::error_code ignored;
      options.input == "-" || !std::filesystem::is_regular_file(options.input, ignored))
    return 0;
  PlaceReader reader(options, interrupt);
  std::int64_t count = 0;
  while (const std::size_t more = reader.read().size())
    check_count(count += static_cast<std::int64_t>(more), reader.game());
  if (interrupt.raised()) throw engine::Interrupted();
  check_count(count, reader.game());
  return count;
}

// All that labels depend on but the positions. A run's newest weights change under the same name.
std::string labeller_of(const engine::PlayerSpec& spec, std::uint64_t seed) {
  const bool has_weights = spec.model() != nullptr && spec.model()->weights;
  return fmt::format("{}, seed {}, weights {:08x}", spec.name(), seed,
                     has_weights ? extend_crc32(0, spec.model()->weights->file.serialise()) : 0);
}

// A player that gives discs is put on the linear scale.
model::ValueScale scale_of_labels(const engine::PlayerSpec& spec, const Game& game) {
  const bool gives_discs =
      spec.model() == nullptr || (game.players == 2 && spec.model()->scale.follows_margin());
  return gives_discs ? model::ValueScale{game.squares()} : spec.model()->scale;
}

// Without discs, a tree search's values are on that scale already.
mcts::Values values_of(const engine::Decision& decision, Seat mover, int players,
                       const model::ValueScale& scale) {
  if (decision.discs && players == 2) return {mover, scale.value(*decision.discs)};
  mcts::Values values(mover, decision.value);
  for (Seat seat = 0; seat < decision.values.size(); ++seat) values[seat] = decision.values[seat];
  return values;
}

template <class Rules>
model::Example<Rules> labelled_example(const Rules& rules, const Place& place,
                                       const engine::Decision& decision, const model::ValueScale& scale) {
  const auto state = rules.state(place.position);
  const auto end = rules.state(place.record->end());
  const mcts::Values value = values_of(decision, place.position.to_move(), rules.players(), scale);
  const std::optional<ValueTarget> result = result_of(*place.record, rules, end, scale);
  auto example =
      make_example(rules, state, {value}, result && !result->is_bound ? result->values : value, end);
  auto choice = decision.policy.begin();  // both list the legal squares in rising order
  for (auto legal = state.legal; legal;) example.set_probability(pop_first(legal), (choice++)->probability);
  return example;
}

template <class Rules>
class Labeller {
 public:
  using Example = model::Example<Rules>;

  Labeller(const Game& game, const engine::PlayerSpec& spec, const LabelOptions& options, std::int64_t total,
           const Interrupt& interrupt)
      : game_(game),
        rules_(game),
        spec_(spec),
        options_(options),
        scale_(scale_of_labels(spec, game)),
        interrupt_(interrupt),
        journal_(options.output, labeller_of(spec, options.seed), sizeof(Example)),
        watchdog_(
            interrupt, HUGE_VAL,
            [this, total] {
              if (options_.progress)
                options_.progress(total > 0 ? static_cast<double>(done_) / static_cast<double>(total) : -1);
            }),
        players_(spec.usable_threads(options.threads)) {}

  std::int64_t run(PlaceReader& reader) {
    for (std::vector<Place> places = reader.read(); !places.empty() && !interrupt_.raised();
         places = reader.read()) {
      check_count(done_ + std::ssize(places), game_);
      label(std::span(places).subspan(skip_labelled(places)));
    }
    if (interrupt_.raised()) throw engine::Interrupted();
    if (done_ < journal_.size()) journal_.refuse("input");
    if (done_ == 0) journal_.remove();
    check_count(done_, game_);
    TensorFile::save_in_parts(options_.output, done_, [&](std::int64_t first, std::int64_t last) {
      TensorFile part = make_example_file(game_, scale_, journal_.read(first, last));
      part.metadata["labelled_by"] = spec_.name();
      return part;
    });
    journal_.remove();
    return done_;
  }

 private:
  // Returns how many of these the journal has already.
  std::size_t skip_labelled(std::span<const Place> places) {
    const std::int64_t count = std::min<std::int64_t>(std::ssize(places), journal_.size() - done_);
    const std::vector<std::byte> rows = journal_.read(done_, done_ + count);
    for (std::int64_t index = 0; index < count; ++index) {
      Example example;
      std::memcpy(static_cast<void*>(&example), &rows[index * sizeof example], sizeof example);
      if (example.planes.board != rules_.input(rules_.state(places[index].position)).board)
        journal_.refuse("input");
    }
    done_ += count;
    return count;
  }

  // The journal gets each example as soon as those before it are made, but at most once a second.
  void label(std::span<const Place> places) {
    const std::int64_t first = done_;
    std::vector<Example> examples(places.size());
    std::vector<bool> is_made(places.size());
    std::mutex mutex;
    Stopwatch since_kept;
    const auto keep = [&] {
      const std::size_t made = std::ranges::find(is_made, false) - is_made.begin();
      journal_.append(std::as_bytes(std::span(examples).first(made).subspan(journal_.size() - first)));
      since_kept = {};
    };
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> next_player = 0;
    const std::string failure = arena::run_workers(std::ssize(players_), watchdog_, [&] {
      // An outside engine's process ends with the thread that started it.
      std::unique_ptr<engine::Player> own;
      std::unique_ptr<engine::Player>& player = spec_.is_external() ? own : players_[next_player++];
      for (std::size_t index = next++; index < places.size(); index = next++) {
        if (!player) player = spec_.make(game_, 1, watchdog_.interrupt());
        player->new_game(0);  // so that a label does not depend on which thread makes it
        const engine::LiveGame live = places[index].game();
        const std::uint64_t seed = Random(options_.seed).fork(first + index).next();
        const engine::Decision decision = player->decide_one({.game = &live, .seed = seed, .lines = 1});
        if (watchdog_.interrupt().raised()) return;  // it answered in haste
        const std::scoped_lock lock(mutex);
        examples[index] = labelled_example(rules_, places[index], decision, scale_);
        is_made[index] = true;
        ++done_;
        if (since_kept.seconds() >= 1) keep();
      }
    });
    if (!places.empty()) keep();
    if (!failure.empty() && !interrupt_.raised()) throw std::runtime_error(failure);
  }

  Game game_;
  Rules rules_;
  const engine::PlayerSpec& spec_;
  const LabelOptions& options_;
  model::ValueScale scale_;
  const Interrupt& interrupt_;
  LabelJournal journal_;
  std::atomic<std::int64_t> done_ = 0;
  engine::Watchdog watchdog_;
  std::vector<std::unique_ptr<engine::Player>> players_;  // for each thread
};

}  // namespace

std::int64_t label_file(const engine::PlayerSpec& spec, const LabelOptions& options,
                        const Interrupt& interrupt) {
  const std::int64_t total = count_places(options, interrupt);
  PlaceReader reader(options, interrupt);
  const Game game = reader.game();
  const engine::PlayerTraits traits = spec.traits();
  if (!(game.players == 2 ? traits.evaluates : traits.evaluates_every_seat))
    throw InputError(
        fmt::format("{} does not give the values of positions, so it cannot label them", spec.name()));
  spec.check_plays(game);
  return with_rules(game, [&]<class Rules>(const Rules&) {
    return Labeller<Rules>(game, spec, options, total, interrupt).run(reader);
  });
}

}  // namespace outflank::dataset
