#include "arena/record_file.h"

#include <fmt/core.h>

#include "common/error.h"
#include "records/reader.h"

namespace outflank {

std::vector<Record> read_one_board(const std::filesystem::path& file, std::optional<int> size) {
  std::vector<Record> records;
  RecordReader reader(file, size.value_or(Position().size()));
  while (std::optional<Record> record = reader.next()) {
    if (!size) size = record->start.size();
    if (record->start.size() != *size) {
      throw InputError(fmt::format("{0} is on {1}x{1}, but the board here is {2}x{2}", reader.where(),
                                   record->start.size(), *size));
    }
    records.push_back(std::move(*record));
  }
  if (records.empty()) throw InputError(fmt::format("{}: it holds no games or positions", reader.name()));
  return records;
}

}  // namespace outflank
