#include "report/sample_games.h"

#include <nlohmann/json.hpp>

#include "common/stopwatch.h"
#include "report/json_lines.h"
#include "report/network_probe.h"

namespace outflank::report {
namespace {

int affordable_simulations(const model::Model& model, std::span<const mcts::Searcher::Request> requests,
                           double seconds) {
  constexpr int kFewest = 8;
  constexpr int kMost = 256;
  const Interrupt never;
  mcts::Searcher searcher(model, {.simulations = kFewest}, 1, never);
  searcher.search(requests);  // a network's first batch is slow
  const Stopwatch one_ply;
  searcher.search(requests);
  const double each = one_ply.seconds() * model.game.squares() / kFewest;
  int simulations = kFewest;
  while (simulations < kMost && 2 * simulations * each <= seconds) simulations *= 2;
  return simulations;
}

nlohmann::json describe_ply(const Position& position, const mcts::Analysis& analysis, Move played) {
  nlohmann::json ply = {{"owners", owners_text(position)},
                        {"seat", position.to_move()},
                        {"value", rounded(analysis.value)},
                        {"choices", nlohmann::json::array()}};
  for (const mcts::Analysis::Choice& choice : analysis.policy) {
    ply["choices"].push_back({choice.move, rounded(choice.probability)});
  }
  if (!position.is_over()) ply["move"] = move_name(played, position.size());
  if (played != kPass) ply["square"] = move_square(played);
  return ply;
}

}  // namespace

nlohmann::json sample_games(const model::Model& model, const Totals& totals, double seconds) {
  const std::vector<FavouriteOpening> openings = favourite_openings(model);
  std::vector<mcts::Searcher::Request> requests;
  requests.reserve(openings.size());
  for (int slot = 0; slot < openings.size(); ++slot) requests.push_back({Position(model.game), slot});
  const int simulations = affordable_simulations(model, requests, seconds);

  const Interrupt never;
  mcts::Searcher searcher(model, {.simulations = simulations}, 1, never);
  std::vector<nlohmann::json> games(requests.size());
  for (std::size_t ply = 0; !requests.empty(); ++ply) {
    const std::vector<mcts::Analysis> answers = searcher.search(requests);
    std::vector<mcts::Searcher::Request> still_playing;
    for (std::size_t i = 0; i < requests.size(); ++i) {
      const Position& position = requests[i].position;
      const int slot = requests[i].slot;
      const Move move = ply < openings[slot].moves.size() ? openings[slot].moves[ply] : answers[i].move;
      games[slot].push_back(describe_ply(position, answers[i], move));
      if (!position.is_over()) still_playing.push_back({position.after(move), slot});
    }
    requests = std::move(still_playing);
  }
  return {{"format", 1},
          {"moment", {{"games", totals.games}, {"steps", totals.steps}}},
          {"simulations", simulations},
          {"games", games}};
}

nlohmann::json newest_sample_games(const std::filesystem::path& directory, const model::Model& checkpoint,
                                   const Totals& totals, double seconds) {
  for (const nlohmann::json& stored : read_json_lines(directory / kSamplesFile)) {
    if (stored.value(nlohmann::json::json_pointer("/moment/steps"), std::int64_t{0}) > totals.steps)
      return stored;
  }
  return sample_games(checkpoint, totals, seconds);
}

}  // namespace outflank::report
