// Many games that step together, for learning algorithms other than Outflank's own.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "common/error.h"
#include "common/random.h"
#include "common/system.h"
#include "model/encoding.h"
#include "python/native/bindings.h"
#include "rules/variants.h"

namespace outflank::python {
namespace {

template <class Number>
using ArrayOf = nb::ndarray<nb::numpy, Number>;

// Of zeros. NumPy owns it, so the caller may keep each step's arrays.
template <class Number, class... Sizes>
ArrayOf<Number> new_array(Sizes... sizes) {
  void* const memory = std::calloc((static_cast<std::size_t>(sizes) * ...), sizeof(Number));
  if (memory == nullptr) throw std::bad_alloc();
  const nb::capsule owner(memory, [](void* held) noexcept { std::free(held); });
  return {memory, {static_cast<std::size_t>(sizes)...}, owner};
}

// The fields of outflank.VectorState.
struct Observation {
  using Arrays =
      std::tuple<ArrayOf<float>, ArrayOf<bool>, ArrayOf<std::int32_t>, ArrayOf<float>, ArrayOf<bool>>;

  Observation(const model::Encoding& encoding, int players, std::size_t count)
      : board(new_array<float>(count, encoding.planes.size(), encoding.size, encoding.size)),
        legal(new_array<bool>(count, encoding.policy_size)),
        to_move(new_array<std::int32_t>(count)),
        reward(new_array<float>(count, players)),
        done(new_array<bool>(count)) {}

  [[nodiscard]] Arrays arrays() const { return {board, legal, to_move, reward, done}; }

  ArrayOf<float> board;
  ArrayOf<bool> legal;
  ArrayOf<std::int32_t> to_move;
  ArrayOf<float> reward;
  ArrayOf<bool> done;
};

template <class Rules>
class GameVector {
 public:
  GameVector(const Rules& rules, const Game& game, int count, int random_plies, std::uint64_t seed)
      : rules_(rules),
        encoding_(game),
        start_(rules.start()),
        random_plies_(random_plies),
        random_(seed),
        states_(count) {
    for (int action = 0; action < encoding_.policy_size; ++action) bits_.push_back(bit_of(action, game.size));
    for (State& state : states_) state = new_game();
  }

  Observation reset() {
    Observation seen(encoding_, rules_.players(), states_.size());
    for (std::size_t game = 0; game < states_.size(); ++game) {
      states_[game] = new_game();
      observe(game, seen);
    }
    return seen;
  }

  Observation step(std::span<const std::int64_t> actions) {
    check(actions);
    Observation seen(encoding_, rules_.players(), states_.size());
    for (std::size_t game = 0; game < states_.size(); ++game) {
      State& state = states_[game];
      state = rules_.play(state, bits_[actions[game]]);
      if (state.is_over()) {
        seen.done.data()[game] = true;
        for (Seat seat = 0; seat < rules_.players(); ++seat)
          seen.reward.data()[game * rules_.players() + seat] =
              static_cast<float>(2 * rules_.score(state, seat).share() - 1);
        state = new_game();
      }
      observe(game, seen);
    }
    return seen;
  }

 private:
  using State = typename Rules::State;
  using Bits = typename Rules::Bits;

  void check(std::span<const std::int64_t> actions) const {
    if (actions.size() != states_.size())
      throw InputError(fmt::format("there are {} actions for {} games", actions.size(), states_.size()));
    for (std::size_t game = 0; game < states_.size(); ++game) {
      const std::int64_t action = actions[game];
      if (action < 0 || action >= encoding_.policy_size ||
          !(states_[game].legal & single<Bits>(bits_[action])))
        throw InputError(fmt::format("action {} is illegal in game {}; no game has moved", action, game));
    }
  }

  // The opening stops short of a move that would end the game.
  State new_game() {
    State state = start_;
    for (auto plies = random_plies_ > 0 ? random_.below(random_plies_ + 1) : 0; plies > 0; --plies) {
      Bits legal = state.legal;
      for (auto skipped = random_.below(count(legal)); skipped > 0; --skipped) pop_first(legal);
      const State next = rules_.play(state, pop_first(legal));
      if (next.is_over()) break;
      state = next;
    }
    return state;
  }

  void observe(std::size_t game, Observation& seen) const {
    const State& state = states_[game];
    const typename Rules::Input input = rules_.input(state);
    std::array<std::uint64_t, sizeof input / sizeof(std::uint64_t)> row;
    std::memcpy(row.data(), &input, sizeof input);
    const int squares = encoding_.size * encoding_.size;
    model::write_planes(encoding_, row, seen.board.data() + game * encoding_.planes.size() * squares, squares,
                        1);
    bool* const legal = seen.legal.data() + game * encoding_.policy_size;
    model::for_each_square(state.legal, encoding_.size,
                           [&](int action, int /*bit*/) { legal[action] = true; });
    seen.to_move.data()[game] = state.to_move;
  }

  Rules rules_;
  model::Encoding encoding_;
  State start_;
  int random_plies_;
  Random random_;
  std::vector<State> states_;
  std::vector<int> bits_;  // of each action
};

// It keeps the GIL, so Python's threads take turns with it.
class BoundVectorEnv {
 public:
  using Actions = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

  BoundVectorEnv(const Game& game, int count, int random_plies, std::uint64_t seed)
      : games_(with_rules(game, [&]<class Rules>(const Rules& rules) -> Games::Variant<GameVector> {
          return GameVector<Rules>(rules, game, checked_count(game, count),
                                   in_range("random_plies", random_plies, 0, game.squares()), seed);
        })) {}

  Observation::Arrays reset() {
    return std::visit([](auto& games) { return games.reset().arrays(); }, games_);
  }

  Observation::Arrays step(const Actions& actions) {
    return std::visit([&](auto& games) { return games.step({actions.data(), actions.size()}).arrays(); },
                      games_);
  }

 private:
  static int checked_count(const Game& game, int count) {
    constexpr double kStepsHeld = 2;  // the caller has one step's arrays while the next are made
    const auto floats = static_cast<double>(game.squares() * (model::Encoding(game).planes.size() + 1));
    const double bytes = kStepsHeld * in_range("count", count, 1, 100'000'000) * floats * sizeof(float);
    if (bytes <= available_bytes()) return count;
    throw InputError(
        fmt::format("the arrays of {} games need about {:.0f} GB of memory", count, bytes / 1e9));
  }

  Games::Variant<GameVector> games_;
};

}  // namespace

void bind_vector_env(nb::module_& module) {
  nb::class_<BoundVectorEnv>(module, "VectorEnv")
      .def(nb::init<const Game&, int, int, std::uint64_t>(), "game"_a, "count"_a, "random_plies"_a, "seed"_a)
      .def("reset", &BoundVectorEnv::reset)
      .def("step", &BoundVectorEnv::step, "actions"_a);
}

}  // namespace outflank::python
