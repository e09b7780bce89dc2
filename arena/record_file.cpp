#include "arena/record_file.h"

#include <fmt/core.h>

#include "common/error.h"
#include "records/reader.h"

namespace outflank::arena {

std::vector<records::Record> read_one_game(const std::filesystem::path& file, std::optional<Game> game) {
  std::vector<records::Record> records;
  records::RecordReader reader(file, game.value_or(Game()));
  while (std::optional<records::Record> record = reader.next()) {
    const Game found = record->start.game();
    if (!game) game = found;
    if (found.size != game->size && found.variant == game->variant) {
      throw InputError(fmt::format("{0} is on {1}x{1}, but the board here is {2}x{2}", reader.where(),
                                   found.size, game->size));
    }
    if (found != *game)
      throw InputError(
          fmt::format("{} is {}, but the game here is {}", reader.where(), found.name(), game->name()));
    records.push_back(std::move(*record));
  }
  if (records.empty()) throw InputError(fmt::format("{}: it holds no games or positions", reader.name()));
  return records;
}

}  // namespace outflank::arena
