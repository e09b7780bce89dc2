#pragma once

// What `solve` prints for a position.

#include <cstdint>
#include <optional>
#include <vector>

#include "alphabeta/solver/solver.h"
#include "records/record.h"

namespace outflank::cli {

struct SolvedPosition {
  std::int64_t number = 0;  // in its file, from 1
  Position position;
  bool wld = false;  // every score is only +1, 0 or -1
  alphabeta::Solution solution;
  std::optional<std::vector<records::ScoredMove>> moves;  // all of them, best first, if they were asked for
  double seconds = 0;
};

// "win", "draw" or "loss".
const char* result_name(int score);

// A row of a table, whose heading comes with the first position.
void print_solved_row(const SolvedPosition& solved);

void print_solved_json(const SolvedPosition& solved);

}  // namespace outflank::cli
