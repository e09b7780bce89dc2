#pragma once

#include <memory>
#include <vector>

#include "alphabeta/guide.h"
#include "alphabeta/search/context.h"
#include "alphabeta/search/searcher.h"
#include "alphabeta/team.h"

namespace outflank::alphabeta {

// Iterative deepening, with every thread, for one game and layout of bits.
class Deepening {
 public:
  // The context and the team must outlive it.
  static std::unique_ptr<Deepening> create(SearchContext& context, Team& team, bool selective);
  virtual ~Deepening() = default;

  virtual void begin(const Position& position) = 0;

  // Finds the ends of the game that either side can force within a few plies. Later iterations keep to them.
  virtual void prove_short_endings() = 0;

  // Ranks the best `lines` moves at this depth. False if the team's limits stopped it first; the best move
  // may still have changed.
  virtual bool iterate(int depth, int lines) = 0;

  // The best moves as they stand, with up to `plies` plies each from the table.
  [[nodiscard]] virtual std::vector<Line> lines(int count, int plies) const = 0;

  // For the solver's move ordering, which then draws on all that this search has found.
  [[nodiscard]] virtual GuideFactory guides() = 0;
};

}  // namespace outflank::alphabeta
