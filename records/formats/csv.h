#pragma once

// Tables of games, such as eOthello's archive: a header that names the columns, then a game a row.

#include <optional>
#include <string>
#include <vector>

#include "records/game_builder.h"
#include "records/input.h"

namespace outflank::records {

class CsvReader {
 public:
  // Reads past the header, if one of the first lines names a column of moves. Otherwise it reads nothing.
  static std::optional<CsvReader> from_header(Input& input);

  // Reads the next game, or returns false at the end of the input. The whole row is read even if it is wrong.
  bool read(Input& input, GameBuilder& game) const;

 private:
  CsvReader(char separator, std::vector<std::string> columns)
      : separator_(separator), columns_(std::move(columns)) {}

  char separator_;
  std::vector<std::string> columns_;  // their letters alone, in lower case
};

}  // namespace outflank::records
