#pragma once

#include <memory>
#include <vector>

#include "alphabeta/search/context.h"
#include "alphabeta/search/searcher.h"

namespace outflank::alphabeta {

// Iterative deepening, with every thread, for one game and layout of bits.
class Deepening {
 public:
  // The context must outlive it.
  static std::unique_ptr<Deepening> create(SearchContext& context, const SearchOptions& options);
  virtual ~Deepening() = default;

  virtual void begin(const Position& position) = 0;

  // Ranks the best `lines` moves at this depth. False if the context's poll stopped it first; the best move
  // may still have changed.
  virtual bool iterate(int depth, int lines) = 0;

  // The best moves as they stand, with up to `plies` plies each from the table.
  [[nodiscard]] virtual std::vector<Line> lines(int count, int plies) const = 0;

  virtual void clear() = 0;
};

}  // namespace outflank::alphabeta
