#pragma once

#include <string>
#include <vector>

#include "common/error.h"
#include "common/ranks.h"
#include "common/tensor_file.h"
#include "selfplay/game.h"

namespace outflank::selfplay {

// Unfinished games as flat arrays, which is how they are saved and sent between ranks; see docs/files.md.
template <class Rules>
class SavedGames {
 public:
  void add(const SelfPlayGame<Rules>& game) {
    games_.push_back({game.random.state(), game.plies.size()});
    plies_.insert(plies_.end(), game.plies.begin(), game.plies.end());
    starts_ += game.start.cells() + static_cast<char>(game.start.to_move());
  }

  void add(const SavedGames& more) {
    games_.insert(games_.end(), more.games_.begin(), more.games_.end());
    plies_.insert(plies_.end(), more.plies_.begin(), more.plies_.end());
    starts_ += more.starts_;
  }

  // The leader's become every rank's, and the others' none.
  void gather(Ranks& ranks) {
    games_ = ranks.gather<Entry>(games_);
    plies_ = ranks.gather<Ply<Rules>>(plies_);
    const std::vector<char> starts = ranks.gather<char>(starts_);
    starts_.assign(starts.begin(), starts.end());
  }

  [[nodiscard]] TensorFile to_file() const {
    return {{{"games", Tensor::from_rows<Entry>(games_)},
             {"plies", Tensor::from_rows<Ply<Rules>>(plies_)},
             {"starts", Tensor::from_rows<char>(starts_)}}};
  }

  // Replays the games of such a file. Throws InputError unless they are legal games from `standard`'s rules.
  static std::vector<SelfPlayGame<Rules>> read(const TensorFile& file, const Rules& rules,
                                               const Position& standard) {
    require(file.tensors.contains("games") && file.tensors.contains("plies"));
    const Tensor stored = model::with_target_weights(file.tensors.at("plies"), sizeof(model::Example<Rules>),
                                                     sizeof(Ply<Rules>));
    auto plies = stored.as<Ply<Rules>>();
    const auto area = board_area<Bits>(rules.size());
    std::vector<SelfPlayGame<Rules>> games;
    for (const Entry& entry : file.tensors.at("games").as<Entry>()) {
      require(entry.plies <= plies.size());
      SelfPlayGame<Rules> game(rules, read_start(file, games.size(), standard), Random(entry.random));
      for (const Ply<Rules>& ply : plies.first(entry.plies)) {
        require(ply.move >= 0 && ply.move < 64 * kWords<Bits> && contains(game.state.legal, ply.move));
        require(!ply.was_searched() ||
                (ply.mover == game.state.to_move && ply.example.is_sound(area, rules.size())));
        game.play(rules, ply);
      }
      plies = plies.subspan(entry.plies);
      games.push_back(std::move(game));
    }
    return games;
  }

  static void require(bool condition) {
    if (!condition) throw InputError("the unfinished games are damaged");
  }

 private:
  using Bits = typename Rules::Bits;

  struct Entry {
    std::uint64_t random;
    std::uint64_t plies;
  };

  // A file without starts holds games from the standard one.
  static Position read_start(const TensorFile& file, std::size_t number, const Position& standard) {
    if (!file.tensors.contains("starts")) return standard;
    const std::span<const char> starts = file.tensors.at("starts").as<char>();
    const std::size_t squares = standard.size() * standard.size();
    require(starts.size() >= (number + 1) * (squares + 1));
    const char* const cells = &starts[number * (squares + 1)];
    const auto to_move = static_cast<unsigned char>(cells[squares]);
    require(to_move < standard.players());
    return standard.with_cells({cells, squares}, to_move);
  }

  std::vector<Entry> games_;
  std::vector<Ply<Rules>> plies_;
  std::string starts_;  // for each game, a letter for each square and a byte for the seat to move
};

}  // namespace outflank::selfplay
