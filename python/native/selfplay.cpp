#include <fmt/core.h>

#include <limits>

#include "common/error.h"
#include "common/system.h"
#include "python/native/function_model.h"
#include "records/game_builder.h"
#include "selfplay/self_play.h"

namespace outflank::python {
namespace {

records::Record record_of(const selfplay::Transcript& game) {
  records::GameBuilder builder(game.start);
  for (const Move move : game.moves) builder.play(move);
  return builder.finish();
}

class BoundSelfPlay {
 public:
  BoundSelfPlay(const Game& game, nb::handle function, std::uint64_t seed, int threads,
                const Options& options)
      : network_{game, function}, random_(seed), threads_(thread_count(threads)) {
    set_options(settings(), options);
    options_.games_per_thread = options_.batch_size;
  }

  // The examples, the games, and how many positions were evaluated.
  std::tuple<Arrays, std::vector<records::Record>, std::int64_t> play(int games) {
    check_memory(in_range("games", games, 1, 100'000'000));
    Played played;
    runner_.run([&] { played = play_games(games); });
    return {to_numpy(std::move(played.examples)), std::move(played.games), played.evaluations};
  }

 private:
  struct Played {
    TensorFile examples;
    std::vector<records::Record> games;
    std::int64_t evaluations = 0;
  };

  // The config's `search` and `selfplay` sections as one, less the keys that schedule a training run.
  Settings settings() {
    Settings sections;
    search_.declare(sections);
    options_.declare(sections);
    Settings kept;
    for (Settings::Entry entry : sections.entries()) {
      if (entry.key == "first_simulations" || entry.key == "games_per_thread" ||
          entry.key == "moves_per_round" || entry.key == "openings" || entry.key == "also_in_play")
        continue;
      if (entry.key == "type") entry.key = "search";
      kept.add(std::move(entry));
    }
    kept.number("margin_weight", network_.margin_weight, 0, 1, "");
    kept.choice("value_curve", network_.value_curve, {"linear", "tanh"}, "");
    return kept;
  }

  void check_memory(int games) const {
    const model::Encoding encoding(network_.game);
    const double squares = network_.game.squares();
    const double floats = squares * static_cast<double>(encoding.planes.size() + encoding.values + 2);
    const double bytes = games * squares * floats * sizeof(float);
    if (bytes <= available_bytes()) return;
    throw InputError(fmt::format(
        "the arrays of {} games need about {:.0f} GB of memory; play fewer at a time", games, bytes / 1e9));
  }

  // A call has random streams of its own, and one that fails leaves no trace in the next.
  Played play_games(int games) {
    ThreadPool pool(threads_);
    const auto self_play = selfplay::SelfPlay::create(network_.game, network_.scale(), search_, options_,
                                                      random_.fork(finished_calls_), pool);
    const selfplay::SelfPlay::Plan whole_games = {
        .moves = std::numeric_limits<int>::max(), .simulations = search_.simulations, .game_limit = games};
    const model::EvaluatorFactory evaluators = network_.on(runner_).fast;
    Played played;
    AlignedVector<std::byte> rows;
    while (played.games.size() < games) {
      const selfplay::Round& round = self_play->play(evaluators, whole_games, nullptr, runner_.interrupt());
      if (round.abandoned) return {};
      const auto bytes =
          std::visit([](const auto& list) { return std::as_bytes(std::span(list)); }, round.examples);
      rows.insert(rows.end(), bytes.begin(), bytes.end());
      for (const selfplay::Transcript& game : round.games) played.games.push_back(record_of(game));
      played.evaluations += round.simulations;
    }
    played.examples = model::unpack_examples(network_.game, rows);
    ++finished_calls_;
    return played;
  }

  JobRunner runner_;
  FunctionModel network_;
  mcts::SearchOptions search_;
  selfplay::SelfPlayOptions options_;
  Random random_;
  int threads_;
  std::uint64_t finished_calls_ = 0;
};

}  // namespace

void bind_selfplay(nb::module_& module) {
  nb::class_<BoundSelfPlay>(module, "SelfPlay")
      .def(nb::init<const Game&, nb::handle, std::uint64_t, int, const Options&>(), "game"_a, "function"_a,
           "seed"_a, "threads"_a, "options"_a)
      .def("play", &BoundSelfPlay::play, "games"_a);
}

}  // namespace outflank::python
