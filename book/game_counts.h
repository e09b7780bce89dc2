#pragma once

// The half of a book that game records fill: how often each move was played, and how it scored.

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "book/position_map.h"
#include "records/record.h"

namespace outflank::book {

// The games in which a move was played, by their result for its player. Some games have none.
struct Tally {
  std::uint32_t games = 0;
  std::uint32_t wins = 0;
  std::uint32_t draws = 0;
  std::uint32_t losses = 0;

  // From 0 to 1, with a half for a draw.
  [[nodiscard]] std::optional<double> score() const;
};

// Symmetric moves share one.
struct StoredTally {
  std::uint32_t move = 0;  // Canonical::turned()
  Tally tally;
};

class GameCounts {
 public:
  static constexpr int kUsualPlies = 30;

  explicit GameCounts(const Game& game);

  [[nodiscard]] std::size_t games() const { return fingerprints.size(); }
  [[nodiscard]] Tally tally(const Position& position, Move move) const;

  // Counts a game's first `plies` moves, unless the book had that game when it was opened. So an archive can
  // be given again, or after it has grown, and still its repeated games all count. Returns whether it was
  // new.
  bool add(const records::Record& record, int plies = kUsualPlies);

  PositionMap<StoredTally> table;
  std::unordered_set<std::uint64_t> fingerprints;  // of the games counted

 private:
  std::unordered_map<std::uint64_t, int> repeats_;  // how often add() has been given each game
};

}  // namespace outflank::book
