#include "training/report/sample_games.h"

#include <nlohmann/json.hpp>

#include "common/stopwatch.h"
#include "training/report/opinion.h"

namespace outflank {
namespace {

int affordable_simulations(const Model& model, std::span<const Thinker::Question> tables, double seconds) {
  constexpr int kFewest = 8;
  constexpr int kMost = 256;
  const Interrupt never;
  Thinker thinker(model, {.simulations = kFewest}, 1, never);
  thinker.think(tables);  // a network's first batch is slow
  const Stopwatch one_ply;
  thinker.think(tables);
  const double each = one_ply.seconds() * model.game.squares() / kFewest;
  int simulations = kFewest;
  while (simulations < kMost && 2 * simulations * each <= seconds) simulations *= 2;
  return simulations;
}

nlohmann::json describe_ply(const Position& position, const Analysis& analysis, Move played) {
  nlohmann::json ply = {{"owners", owners_text(position)},
                        {"seat", position.to_move()},
                        {"value", rounded(analysis.value)},
                        {"choices", nlohmann::json::array()}};
  for (const Analysis::Choice& choice : analysis.policy) {
    ply["choices"].push_back({choice.move, rounded(choice.probability)});
  }
  if (!position.is_over()) ply["move"] = move_name(played, position.size());
  if (played != kPass) ply["square"] = move_square(played);
  return ply;
}

}  // namespace

nlohmann::json sample_games(const Model& model, double seconds) {
  const std::vector<FavouriteOpening> openings = favourite_openings(model);
  std::vector<Thinker::Question> tables;
  tables.reserve(openings.size());
  for (int table = 0; table < openings.size(); ++table) tables.push_back({Position(model.game), table});
  const int simulations = affordable_simulations(model, tables, seconds);

  const Interrupt never;
  Thinker thinker(model, {.simulations = simulations}, 1, never);
  std::vector<nlohmann::json> games(tables.size());
  for (std::size_t ply = 0; !tables.empty(); ++ply) {
    const std::vector<Analysis> answers = thinker.think(tables);
    std::vector<Thinker::Question> still_playing;
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const Position& position = tables[i].position;
      const int table = tables[i].table;
      const Move move = ply < openings[table].moves.size() ? openings[table].moves[ply] : answers[i].move;
      games[table].push_back(describe_ply(position, answers[i], move));
      if (!position.is_over()) still_playing.push_back({position.after(move), table});
    }
    tables = std::move(still_playing);
  }
  return {{"simulations", simulations}, {"games", games}};
}

}  // namespace outflank
