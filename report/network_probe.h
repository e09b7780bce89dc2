#pragma once

// The network's own policy and values, without search, as the report's JSON. docs/experiments.md has the
// fields.

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "mcts/searcher.h"
#include "report/run_data.h"

namespace outflank::report {

struct FavouriteOpening {
  std::vector<Move> moves;
  Position position;
  double share = 1;  // how often the policy reaches this position, or a symmetric one, by any order of moves
};

// The likeliest first.
std::vector<FavouriteOpening> favourite_openings(const model::Model& model);

// One line of opinions.jsonl, for a model that has been trained this far.
nlohmann::json probe_network(const model::Model& model, const Totals& totals);

// One character a square from a1: the digit of the seat that owns it, or a dot.
std::string owners_text(const Position& position);

// To three decimals, which keeps a page small.
double rounded(double number);

}  // namespace outflank::report
