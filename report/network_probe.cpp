#include "report/network_probe.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "arena/raw_network.h"
#include "common/random.h"

namespace outflank::report {
namespace {

using arena::ask_network;

// The same positions every time, so that maps can be compared. They come from random games, where no square
// is avoided, and stop short of the endgame, where a move's worth is a matter of counting.
std::vector<Position> probe_positions(const Game& game) {
  constexpr std::size_t kMoves = 3000;
  constexpr int kMostPlies = 20'000;  // in case the game seldom offers a choice
  const Position start(game);
  std::vector<Position> positions;
  Random random(1);
  Position position = start;
  std::size_t total = 0;
  for (int ply = 0; ply < kMostPlies && total < kMoves && !start.is_over(); ++ply) {
    if (position.is_over() || position.empties() < game.squares() / 3) position = start;
    const std::vector<Move> moves = position.legal_squares();
    if (moves.size() > 1 && random.below(4) == 0) {
      positions.push_back(position);
      total += moves.size();
    }
    position.play(moves.empty() ? kPass : moves[random.below(moves.size())]);
  }
  return positions;
}

// For each square, how much more a move there is worth to its player than the position's average move.
// Symmetric squares are pooled. A square where no move was seen has null.
nlohmann::json square_values(const model::Model& model) {
  const std::vector<Position> positions = probe_positions(model.game);
  std::vector<Position> outcomes;
  for (const Position& position : positions) {
    for (const Move move : position.legal_squares()) outcomes.push_back(position.after(move));
  }
  const std::vector<mcts::Analysis> answers = ask_network(model, outcomes);

  std::vector<double> sums(model.game.squares());
  std::vector<int> counts(model.game.squares());
  std::span<const mcts::Analysis> rest = answers;
  for (const Position& position : positions) {
    const std::vector<Move> moves = position.legal_squares();
    const auto value = [&](std::size_t choice) { return rest[choice].values[position.to_move()]; };
    double mean = 0;
    for (std::size_t choice = 0; choice < moves.size(); ++choice) mean += value(choice) / moves.size();
    for (std::size_t choice = 0; choice < moves.size(); ++choice) {
      for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
        const int square = transform(moves[choice], symmetry, model.game.size);
        sums[square] += value(choice) - mean;
        ++counts[square];
      }
    }
    rest = rest.subspan(moves.size());
  }
  nlohmann::json values;
  for (std::size_t square = 0; square < sums.size(); ++square) {
    values.push_back(counts[square] > 0 ? nlohmann::json(rounded(sums[square] / counts[square])) : nullptr);
  }
  return values;
}

// One ply of a beam search over the policy.
std::vector<FavouriteOpening> extend(const model::Model& model,
                                     const std::vector<FavouriteOpening>& openings) {
  constexpr std::size_t kBeam = 24;
  std::vector<Position> positions;
  positions.reserve(openings.size());
  for (const FavouriteOpening& opening : openings) positions.push_back(opening.position);
  const std::vector<mcts::Analysis> answers = ask_network(model, positions);

  std::vector<FavouriteOpening> longer;
  std::map<Position, std::size_t> index_of;
  for (std::size_t i = 0; i < openings.size(); ++i) {
    const std::vector<mcts::Analysis::Choice> pass = {{kPass, 1}};
    for (const mcts::Analysis::Choice& choice : positions[i].must_pass() ? pass : answers[i].policy) {
      const Position reached = positions[i].after(choice.move);
      const auto [entry, is_new] = index_of.try_emplace(reached.canonical(), longer.size());
      if (is_new) {
        longer.push_back({openings[i].moves, reached, 0});
        longer.back().moves.push_back(choice.move);
      }
      longer[entry->second].share += openings[i].share * choice.probability;
    }
  }
  std::ranges::stable_sort(longer, std::ranges::greater(), &FavouriteOpening::share);
  if (longer.size() > kBeam) longer.erase(longer.begin() + kBeam, longer.end());
  return longer;
}

}  // namespace

std::vector<FavouriteOpening> favourite_openings(const model::Model& model) {
  constexpr std::size_t kShown = 4;
  std::vector<FavouriteOpening> openings = {{{}, Position(model.game)}};
  const int plies = std::min(6, model.game.size - 1) + model.game.traits().centre_plies / 2;
  for (int ply = 0; ply < plies; ++ply) {
    std::vector<FavouriteOpening> longer = extend(model, openings);
    if (!longer.empty()) openings = std::move(longer);
  }
  if (openings.size() > kShown) openings.erase(openings.begin() + kShown, openings.end());
  return openings;
}

nlohmann::json probe_network(const model::Model& model, const Totals& totals) {
  nlohmann::json openings = nlohmann::json::array();
  for (const auto& [moves, position, share] : favourite_openings(model)) {
    std::string line;
    for (const Move move : moves) line += (line.empty() ? "" : " ") + move_name(move, model.game.size);
    openings.push_back({{"moves", line}, {"owners", owners_text(position)}, {"share", rounded(share)}});
  }
  return {{"format", 1},
          {"games", totals.games},
          {"steps", totals.steps},
          {"simulations", totals.simulations},
          {"seconds", rounded(totals.seconds)},
          {"start_value", rounded(ask_network(model, std::vector{Position(model.game)}).front().value)},
          {"squares", square_values(model)},
          {"openings", openings}};
}

std::string owners_text(const Position& position) {
  std::string text;
  for (int square = 0; square < position.size() * position.size(); ++square) {
    const Seat owner = position.owner(square);
    text += owner == kNobody ? '.' : static_cast<char>('0' + owner);
  }
  return text;
}

double rounded(double number) { return std::round(number * 1000) / 1000; }

}  // namespace outflank::report
