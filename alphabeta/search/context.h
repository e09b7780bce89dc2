#pragma once

#include <memory>

#include "alphabeta/search/calibration.h"
#include "alphabeta/search/pruning.h"
#include "alphabeta/shared_search.h"
#include "model/evaluator.h"

namespace outflank::alphabeta {

// All that the threads of a search over one model work from.
struct SearchContext {
  SearchContext(const model::Model& model, std::size_t table_bytes)
      : game(model.game),
        network(model.quantised),
        calibration(calibrate(network, model.margin_weight)),
        pruning(calibration, game.squares()),
        shared(table_bytes) {}

  Game game;
  std::shared_ptr<const model::QuantisedNetwork> network;
  Calibration calibration;
  Pruning pruning;
  SharedSearch shared;
};

}  // namespace outflank::alphabeta
