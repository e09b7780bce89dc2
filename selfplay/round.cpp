#include "selfplay/round.h"

#include <numeric>

namespace outflank::selfplay {

void Round::all_gather(Ranks& ranks) {
  std::visit([&]<class Row>(std::vector<Row>& list) { list = ranks.all_gather<Row>(list); }, examples);

  const std::vector<std::int64_t> counts = ranks.all_gather_one(simulations);
  simulations = std::reduce(counts.begin(), counts.end());

  std::vector<Move> moves;  // with a pass after each game
  for (const std::vector<Move>& game : games) {
    moves.insert(moves.end(), game.begin(), game.end());
    moves.push_back(kPass);
  }
  games.assign(1, {});
  for (const Move move : ranks.gather<Move>(moves)) {
    if (move == kPass) {
      games.emplace_back();
    } else {
      games.back().push_back(move);
    }
  }
  games.pop_back();
}

}  // namespace outflank::selfplay
