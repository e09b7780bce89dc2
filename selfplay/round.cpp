#include "selfplay/round.h"

#include <numeric>

namespace outflank::selfplay {

void Round::all_gather(Ranks& ranks) {
  std::visit([&]<class Row>(std::vector<Row>& list) { list = ranks.all_gather<Row>(list); }, examples);
  const std::vector<std::int64_t> counts = ranks.all_gather_one(simulations);
  simulations = std::reduce(counts.begin(), counts.end());
  games = gather_transcripts(games, ranks, Ranks::To::kLeader);
}

}  // namespace outflank::selfplay
