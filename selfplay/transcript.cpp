#include "selfplay/transcript.h"

#include <algorithm>

namespace outflank::selfplay {

std::vector<Transcript> gather_transcripts(std::span<const Transcript> own, Ranks& ranks, Ranks::To to) {
  const auto gather = [&]<class Row>(const std::vector<Row>& rows) {
    return to == Ranks::To::kAll ? ranks.all_gather<Row>(rows) : ranks.gather<Row>(rows);
  };
  std::vector<Position> starts;
  std::vector<Move> moves;  // with a pass to end each game
  for (const Transcript& game : own) {
    starts.push_back(game.start);
    moves.insert(moves.end(), game.moves.begin(), game.moves.end());
    moves.push_back(kPass);
  }
  starts = gather(starts);
  moves = gather(moves);

  std::vector<Transcript> all;
  auto first = moves.begin();
  for (const Position& start : starts) {
    const auto last = std::find(first, moves.end(), kPass);
    all.push_back({start, {first, last}});
    first = last + 1;
  }
  return all;
}

}  // namespace outflank::selfplay
