#pragma once

// The half of a book that searches fill: a value for each move of each position searched.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "book/position_map.h"

namespace outflank::book {

// A final margin, for the side to move.
struct Value {
  double discs = 0;
  bool exact = false;

  [[nodiscard]] Value negated() const { return {0 - discs, exact}; }
};

struct ValuedMove {
  Move move = kPass;
  Value value;
  int depth = 0;  // of the position's search, in plies; 0 for a tree search
};

// A move's value as it is stored. Symmetric moves share one.
struct StoredValue {
  enum class Source : std::uint8_t {
    kEstimate,
    kSolved,  // by the search of this position
    kProved,  // by the book's exact values for the position that it leads to
  };

  std::uint16_t move = 0;  // Canonical::turned()
  std::int16_t hundredths = 0;
  Source source = Source::kEstimate;
  std::uint8_t depth = 0;

  [[nodiscard]] Value value() const { return {hundredths / 100.0, source != Source::kEstimate}; }
};

// It holds only positions in which a disc can be placed. Those from Edax may lack their worst moves.
class Values {
 public:
  explicit Values(const Game& game);

  [[nodiscard]] std::size_t positions() const { return table.size(); }
  [[nodiscard]] bool has(const Position& position) const {
    return table.find(Canonical(position).key()).has_value();
  }

  // Best first; none for a position that has not been searched.
  [[nodiscard]] std::vector<ValuedMove> moves(const Position& position) const;

  // That of the best move, through a forced pass, or of a finished game.
  [[nodiscard]] std::optional<Value> value(Position position) const;

  // Best play for as long as the book knows it, passes included.
  [[nodiscard]] std::vector<Move> best_line(Position position) const;

  // What a search of the position found. Moves that have a value already keep it.
  void add(const Position& position, std::span<const ValuedMove> searched);

  // Negamax from this position: each move that leads to a position of the book takes that one's value.
  void back_up(const Position& root);

  PositionMap<StoredValue> table;

 private:
  std::optional<Value> back_up(const Position& position, std::vector<std::optional<Value>>& done);
};

}  // namespace outflank::book
