#include "book/game_counts.h"

#include <algorithm>

namespace outflank::book {
namespace {

std::uint64_t hash_of(const records::Record& record) {
  std::uint64_t hash = 0;
  const auto add = [&](const auto& items) {
    for (const auto item : items) hash = Random(hash ^ static_cast<std::uint16_t>(item)).next();
    hash = Random(hash).next();
  };
  for (const std::string& text :
       {record.start.cells(), record.black, record.white, record.event, record.date})
    add(std::span(reinterpret_cast<const unsigned char*>(text.data()), text.size()));
  add(record.moves);
  return hash;
}

}  // namespace

std::optional<double> Tally::score() const {
  const double decided = wins + draws + losses;
  return decided > 0 ? std::optional((wins + draws / 2.0) / decided) : std::nullopt;
}

GameCounts::GameCounts(const Game& game) : table(Canonical(Position(game)).key().size()) {}

Tally GameCounts::tally(const Position& position, Move move) const {
  const Canonical canonical(position);
  const std::span<const StoredTally> list = table.list_of(canonical.key());
  const auto stored = std::ranges::find(list, canonical.turned(move), &StoredTally::move);
  return stored == list.end() ? Tally() : stored->tally;
}

bool GameCounts::add(const records::Record& record, int plies) {
  const std::uint64_t hash = hash_of(record);
  if (!fingerprints.insert(Random(hash).fork(repeats_[hash]++).next()).second) return false;

  const std::optional<int> for_black = record.result();
  Position position = record.start;
  for (int ply = 0; ply < plies && ply < record.moves.size(); ++ply) {
    const Move move = record.moves[ply];
    if (move != kPass && ply >= record.given_plies) {
      const Canonical canonical(position);
      const StoredTally unplayed{static_cast<std::uint32_t>(canonical.turned(move))};
      const std::size_t number = table.insert(canonical.key());
      if (std::ranges::count(table.list(number), unplayed.move, &StoredTally::move) == 0)
        table.append(number, {&unplayed, 1});
      Tally& tally = std::ranges::find(table.list(number), unplayed.move, &StoredTally::move)->tally;
      ++tally.games;
      if (for_black) {
        const int lead = position.to_move() == kBlack ? *for_black : -*for_black;
        ++(lead > 0 ? tally.wins : lead < 0 ? tally.losses : tally.draws);
      }
    }
    position.play(move);
  }
  return true;
}

}  // namespace outflank::book
