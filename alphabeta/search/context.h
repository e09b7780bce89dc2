#pragma once

#include <memory>

#include "alphabeta/search/calibration.h"
#include "alphabeta/search/pruning.h"
#include "alphabeta/table.h"
#include "model/evaluator.h"

namespace outflank::alphabeta {

// All that the threads of a search over one model work from.
struct SearchContext {
  SearchContext(const model::Model& model, const Tuning& tuning, std::size_t table_bytes)
      : game(model.game),
        network(model.quantised),
        calibration(calibrate(model)),
        pruning(tuning, calibration, game.squares()),
        table(table_bytes) {}

  Game game;
  std::shared_ptr<const model::QuantisedNetwork> network;
  Calibration calibration;
  Pruning pruning;
  TranspositionTable table;
};

}  // namespace outflank::alphabeta
