#include "cli/terminal/solve_report.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>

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
  JsonLine line;
  line.whole("position", solved.number)
      .whole("empties", position.empties())
      .text("to_move", lower_case(seat_name(position.to_move())))
      .whole("score", solved.solution.score)
      .text("move", move_name(solved.solution.move, position.size()))
      .whole("nodes", static_cast<std::int64_t>(solved.solution.nodes))
      .real("seconds", std::round(solved.seconds * 1e6) / 1e6)
      .text("result", result_name(solved.solution.score))
      .text("board", position.cells());
  if (solved.moves) {
    JsonLine scores;
    for (const auto& [move, score] : *solved.moves) scores.whole(move_name(move, position.size()), score);
    line.object("moves", scores);
  }
  line.print();
}

}  // namespace outflank::cli
