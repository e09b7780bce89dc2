#include "cli/terminal/solve_report.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "cli/terminal/json_line.h"
#include "common/text.h"

namespace outflank::cli {

const char* result_name(int score) { return score > 0 ? "win" : score < 0 ? "loss" : "draw"; }

void print_solved_row(const SolvedPosition& solved) {
  const Position& position = solved.position;
  const auto shown = [&](int score) { return solved.wld ? result_name(score) : fmt::format("{:+}", score); };
  if (solved.number == 1) fmt::print("position  empties  to move  score  move          nodes    seconds\n");
  fmt::print("{:8}  {:7}  {:7}  {:>5}  {:4}  {:13}  {:9.3f}\n", solved.number, position.empties(),
             seat_name(position.to_move()), shown(solved.solution.score),
             move_name(solved.solution.move, position.size()), solved.solution.nodes, solved.seconds);
  if (solved.moves) {
    for (const auto& [move, score] : *solved.moves) {
      if (move != solved.solution.move)
        fmt::print("{:>33}  {}\n", shown(score), move_name(move, position.size()));
    }
  }
  std::fflush(stdout);
}

void print_solved_json(const SolvedPosition& solved) {
  const Position& position = solved.position;
  nlohmann::ordered_json line = {{"position", solved.number},
                                 {"empties", position.empties()},
                                 {"to_move", lower_case(seat_name(position.to_move()))},
                                 {"score", solved.solution.score},
                                 {"move", move_name(solved.solution.move, position.size())},
                                 {"nodes", solved.solution.nodes},
                                 {"seconds", std::round(solved.seconds * 1e6) / 1e6},
                                 {"result", result_name(solved.solution.score)},
                                 {"board", position.cells()}};
  if (solved.moves) {
    line["moves"] = nlohmann::ordered_json::object();
    for (const auto& [move, score] : *solved.moves) line["moves"][move_name(move, position.size())] = score;
  }
  print_json_line(line);
}

}  // namespace outflank::cli
