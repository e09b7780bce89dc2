#include "dataset/opening_file.h"

#include <fmt/core.h>

#include "common/error.h"
#include "common/random.h"
#include "dataset/record_examples.h"

namespace outflank::dataset {

std::vector<selfplay::Transcript> read_opening_file(const std::filesystem::path& file, const Game& game) {
  constexpr std::uintmax_t kMostBytes = 64 << 20;
  records::RecordReader reader(file, game);
  if (std::filesystem::file_size(file) > kMostBytes)
    throw InputError(fmt::format("{} is past the limit of {} MiB", file.string(), kMostBytes >> 20));
  const Position standard(game);
  std::vector<selfplay::Transcript> openings;
  while (std::optional<records::Record> record = reader.next()) {
    check_game(*record, game, reader);
    // A save keeps only the cells and the side to move.
    if (record->start != standard.with_cells(record->start.cells(), record->start.to_move()))
      throw InputError(reader.where() + " starts with other supplies of discs than a new game has");
    if (record->start.is_over()) continue;
    const bool finished = record->result().has_value();
    std::erase(record->moves, kPass);
    if (finished) record->moves.resize(Random(openings.size()).below(record->moves.size() / 2 + 1));
    openings.push_back({record->start, std::move(record->moves)});
  }
  if (openings.empty()) throw InputError(file.string() + " holds no position with a move to play");
  return openings;
}

}  // namespace outflank::dataset
