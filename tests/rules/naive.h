#pragma once

// The rules of all three games on a plain array, written to share nothing with the bitboards.

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "rules/game.h"

namespace outflank::inline rules {

// Every game whose rules differ: each size of each variant, and each number of players.
inline std::vector<Game> every_game() {
  std::vector<Game> games;
  for (int size = kMinSize; size <= kMaxSize; ++size) {
    if (size % 2 == 0) {
      games.insert(games.end(), {Game::othello(size), Game::reversi(size), Game::reversi(size, false)});
      continue;
    }
    for (int players = 2; players <= kMaxPlayers; ++players) games.push_back(Game::royal(players, size));
  }
  games.push_back(Game::royal(3, 7, "c3 d3 e3 e5 d5 c5"));
  return games;
}

class NaiveGame {
 public:
  struct Option {
    std::string name;
    std::vector<int> gained;  // the square, and what it turns
  };

  explicit NaiveGame(const Game& game) : game_(game), size_(game.size), owners_(game.squares(), -1) {
    const int half = size_ / 2;
    if (game.variant == "othello") {
      owners_[at(half - 1, half - 1)] = owners_[at(half, half)] = 1;
      owners_[at(half - 1, half)] = owners_[at(half, half - 1)] = 0;
    }
    if (game.variant == "royal") {
      owners_[at(half, half)] = 0;
      int number = 0;
      for (const int square : game.opening_squares()) owners_[square] = number++ % game.players;
    }
  }

  int mover = 0;

  [[nodiscard]] const std::vector<int>& owners() const { return owners_; }
  [[nodiscard]] int discs(int seat) const { return static_cast<int>(std::ranges::count(owners_, seat)); }

  [[nodiscard]] std::vector<Option> options(int seat) const {
    std::vector<Option> found;
    if (game_.variant == "reversi" && game_.limited_supply && placed_[seat] == size_ * size_ / 2)
      return found;
    const bool opening = game_.variant == "reversi" && placed_[0] + placed_[1] < 4;
    const auto central = [&](int line) { return line == size_ / 2 - 1 || line == size_ / 2; };
    for (int row = 0; row < size_; ++row) {
      for (int column = 0; column < size_; ++column) {
        if (owners_[at(row, column)] >= 0) continue;
        const Option bare = {static_cast<char>('a' + column) + std::to_string(row + 1), {at(row, column)}};
        if (!opening) add_options(bare, lines_from(row, column, seat), found);
        if (opening && central(row) && central(column)) found.push_back(bare);
      }
    }
    return found;
  }

  [[nodiscard]] bool is_over() const {
    for (int seat = 0; seat < game_.players; ++seat) {
      if (!options(seat).empty()) return false;
    }
    return true;
  }

  // An option that gains nothing is a pass.
  void play(const Option& option) {
    for (const int square : option.gained) owners_[square] = mover;
    placed_[mover] += option.gained.empty() ? 0 : 1;
    mover = (mover + 1) % game_.players;
  }

  [[nodiscard]] std::set<int> winners() const {
    std::set<int> best = {0};
    for (int seat = 1; seat < game_.players; ++seat) {
      if (discs(seat) > discs(*best.begin())) best.clear();
      if (best.empty() || discs(seat) == discs(*best.begin())) best.insert(seat);
    }
    return best;
  }

  [[nodiscard]] int margin(int seat) const {
    const auto total = [&](int each) { return discs(each) + (winners() == std::set{each} ? discs(-1) : 0); };
    int margin = size_ * size_;
    for (int rival = 0; rival < game_.players; ++rival) {
      if (rival != seat) margin = std::min(margin, total(seat) - total(rival));
    }
    return margin;
  }

 private:
  [[nodiscard]] int at(int row, int column) const { return row * size_ + column; }

  [[nodiscard]] std::vector<Option> lines_from(int row, int column, int seat) const {
    std::vector<Option> lines;
    for (const std::string name : {"n", "ne", "e", "se", "s", "sw", "w", "nw"}) {
      const int down = name.starts_with('s') - name.starts_with('n');
      const int right = name.ends_with('e') - name.ends_with('w');
      std::vector<int> run;
      for (int r = row + down, c = column + right;
           std::min(r, c) >= 0 && std::max(r, c) < size_ && owners_[at(r, c)] >= 0; r += down, c += right) {
        if (owners_[at(r, c)] == seat) {
          if (!run.empty()) lines.push_back({name, run});
          break;
        }
        run.push_back(at(r, c));
      }
    }
    return lines;
  }

  void add_options(const Option& bare, const std::vector<Option>& lines, std::vector<Option>& found) const {
    const int all = (1 << lines.size()) - 1;
    for (int chosen = game_.variant == "royal" ? 1 : std::max(all, 1); chosen <= all; ++chosen) {
      Option option = bare;
      for (int line = 0; line < lines.size(); ++line) {
        if ((chosen >> line & 1) == 0) continue;
        if (chosen != all) option.name += (option.name == bare.name ? ":" : "+") + lines[line].name;
        option.gained.insert(option.gained.end(), lines[line].gained.begin(), lines[line].gained.end());
      }
      found.push_back(option);
    }
  }

  Game game_;
  int size_;
  std::vector<int> owners_;
  std::vector<int> placed_ = std::vector<int>(kMaxPlayers);
};

}  // namespace outflank::inline rules
